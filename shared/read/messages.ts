import type { Messages } from '../base/notices.ts';

/** Reading a source's addresses and pages. */
export const READ_MESSAGES = {
  no_address: {
    code: 'INVALID_CONFIG',
    en: ['Source "{id}" has no config.url', 'Give it one, or run it with a file.'],
    ru: ['У источника «{id}» нет адреса', 'Заполните поле «Адрес» или загрузите файл.'],
    page: 'Fill in “Address”, or upload a file.',
  },
  page_failed: {
    code: 'HTTP_ERROR',
    en: [
      'Page {page} of the list could not be read: {cause}',
      'Wait for the server to recover, or check how its pages are asked for.',
    ],
    ru: [
      'Не удалось прочитать страницу {page} списка: {cause}',
      'Подождите, пока сервер заработает, или проверьте, как запрашиваются страницы.',
    ],
  },
  answer_blank: {
    code: 'NOT_A_FEED',
    en: ['The answer is blank', 'Wait for the server to recover.'],
    ru: ['Ответ пуст', 'Подождите, пока сервер заработает.'],
  },
  list_is_null: {
    code: 'NOT_A_FEED',
    en: ['The answer has no list: {sign}', 'Wait for the server to recover.'],
    ru: ['В ответе нет списка: {sign}', 'Подождите, пока сервер заработает.'],
  },
  no_address_answers: {
    code: 'HTTP_ERROR',
    en: ['No address gave a feed: {faults}', 'Check the address, or wait for the server to recover.'],
    ru: ['Ни по одному адресу нет ленты: {faults}', 'Проверьте адрес или подождите, пока сервер заработает.'],
  },
  workbook_as_text: {
    code: 'INVALID_CONFIG',
    en: ['This is an Excel workbook', 'Set "type" to xlsx.'],
    ru: ['Это книга Excel', 'Выберите Excel в поле «Тип файла».'],
    page: 'Choose Excel under “File type”.',
  },
  workbook_as_csv: {
    code: 'INVALID_CSV',
    en: ['This is a workbook, not CSV', 'Set "type" to xlsx.'],
    ru: ['Это книга Excel, а не CSV', 'Выберите Excel в поле «Тип файла».'],
    page: 'Choose Excel under “File type”.',
  },

  php_notice: {
    en: 'the server printed a PHP notice before the file, which was skipped',
    ru: 'перед файлом сервер вывел сообщение PHP, оно пропущено',
  },
  next_page_elsewhere: {
    en: 'the next page is on another site, and was not read',
    ru: 'следующая страница находится на другом сайте и не прочитана',
  },
  list_shrank: {
    en: 'the list got shorter before page {page} was read, so a record may be missed until the next run',
    ru: 'список сократился до чтения страницы {page}, поэтому какая-то запись может появиться только при следующем запуске',
  },
  stopped_at_pages: {
    en: 'stopped at maxPages ({most}), with more to read',
    ru: 'прочитано страниц: {most}, но есть ещё; см. «Предел числа страниц» в разделе «Другие настройки»',
    page: 'stopped after {most} pages, with more to read; see “Most pages” under “More settings”',
  },
  only_a_part: {
    en: 'this is only a part of the source, so nothing is removed: {sign}',
    ru: 'это только часть источника, поэтому ничего не удаляется: {sign}',
  },
  links_to_next_page: { en: 'it links to a next page', ru: 'есть ссылка на следующую страницу' },
  pages_loop: {
    en: 'its page {page} leads back to records that were already read',
    ru: 'страница {page} ведёт назад, к уже прочитанным записям',
  },
  empty_page_points_on: {
    en: 'its page {page} is empty, and links to another',
    ru: 'страница {page} пуста, но ссылается на следующую',
  },
  promised_page_empty: {
    en: 'its page {page} is empty, and does not say that the list ends there',
    ru: 'страница {page} пуста и не сообщает, что список закончился',
  },
  page_missing: {
    en: 'its page {page} is missing, and the list may go on after it',
    ru: 'страницы {page} нет, а список может продолжаться после неё',
  },
  holds_fewer: { en: '{sign}, and it holds {count}', ru: '{sign}, а записей в нём {count}' },
} as const satisfies Messages;

import type { Messages } from '../../base/notices.ts';

/** Unpacking and decoding any file. */
export const FORMATS_MESSAGES = {
  file_empty: {
    code: 'NOT_A_FEED',
    en: ['The file is empty', 'Check the export, then run the source again.'],
    ru: ['Файл пуст', 'Проверьте выгрузку и попробуйте ещё раз.'],
  },
  file_too_large: {
    code: 'TOO_LARGE',
    en: ['The file is larger than {size} unpacked', 'Raise "maxBytes" (1 GB at most), or split the file.'],
    ru: [
      'В распакованном виде файл больше {size}',
      'Разделите файл, а для адреса увеличьте «Предел размера, МБ» в разделе «Другие настройки».',
    ],
    page: 'Split the file or, for an address, raise “Size limit, MB” under “More settings”.',
  },
  zip_not_one_file: {
    code: 'NOT_A_FEED',
    en: ['The zip holds {files}', 'Pack exactly one data file.'],
    ru: [
      'Содержимое архива: {files}',
      'В архиве должен быть ровно один файл с данными. Распакуйте его и загрузите нужный файл.',
    ],
  },
  cannot_unpack: {
    code: 'NOT_A_FEED',
    en: ['The file cannot be unpacked: {detail}', 'Get a complete, unprotected copy.'],
    ru: ['Файл не распаковывается: {detail}', 'Попросите целую копию без пароля.'],
  },
  cannot_unpack_workbook: {
    code: 'INVALID_SPREADSHEET',
    en: ['The file cannot be unpacked: {detail}', 'Get a complete, unprotected copy.'],
    ru: ['Файл не распаковывается: {detail}', 'Попросите целую копию без пароля.'],
  },
  packed_too_often: {
    code: 'NOT_A_FEED',
    en: ['The file is packed more than three times over', 'Pack it once.'],
    ru: ['Файл упакован больше трёх раз', 'Упакуйте его один раз.'],
  },
  wrong_encoding: {
    code: 'INVALID_ENCODING',
    en: [
      'The file is not valid {encoding}',
      'Set "encoding" to the one it was saved in (often windows-1251), or save it as UTF-8.',
    ],
    ru: ['Файл сохранён не в кодировке {encoding}', 'Выберите другое значение в поле «Кодировка».'],
    page: 'Choose another “Encoding”.',
  },
  web_page: {
    code: 'NOT_A_FEED',
    en: [
      'This is a web page, not a feed',
      'Check the address: the site may be showing a login or block page. For product pages use type "html".',
    ],
    ru: [
      'Это веб-страница, а не лента',
      'Возможно, сайт показывает страницу входа или блокировки. Для страницы с товарами выберите HTML в поле «Тип файла».',
    ],
    page: 'The site may be showing a login or block page. For a page of products, choose HTML under “File type”.',
  },
  web_page_with_feed: {
    code: 'NOT_A_FEED',
    en: ['This is a web page, not a feed', 'The page links to a feed: use {feeds}'],
    ru: ['Это веб-страница, а не лента', 'На странице есть ссылка на ленту. Укажите этот адрес: {feeds}'],
  },
  workbook_too_large: {
    code: 'TOO_LARGE',
    en: ['The workbook is larger than {size} unpacked', 'Split it, or save it as CSV.'],
    ru: ['В распакованном виде книга больше {size}', 'Разделите её или сохраните как CSV.'],
  },

  records_elsewhere: {
    en: 'records of the same kind at {paths} were not read, {count} in all; to read them too, set itemPath to {pattern}',
    ru: 'не прочитаны такие же записи по пути {paths}, всего {count}; чтобы прочитать и их, впишите {pattern} в поле «Путь к записям»',
    page: 'records of the same kind at {paths} were not read, {count} in all; to read them too, put {pattern} in “Path to the records”',
  },
  password_protected: { en: 'it is protected by a password', ru: 'он защищён паролем' },
  part_damaged: { en: '{name} is damaged', ru: '{name} повреждён' },
} as const satisfies Messages;

import type { Messages } from '../../../base/notices.ts';

/** Reading XML. */
export const XML_MESSAGES = {
  not_xml: {
    code: 'NOT_A_FEED',
    en: ['This is not XML: it begins {start}', 'Check the address and the source\'s "type".'],
    ru: ['Это не XML: файл начинается с {start}', 'Проверьте «Тип файла» и тот ли это файл или адрес.'],
    page: 'Check “File type”, and that this is the right file or address.',
  },
  broken_xml: {
    code: 'INVALID_XML',
    en: ['{detail} (line {line})', 'Ask the publisher to mend the feed.'],
    ru: ['{detail} (строка {line})', 'Попросите издателя исправить файл.'],
  },
  xml_cut_off: {
    code: 'INVALID_XML',
    en: ['The document is cut off inside {inside} (line {line})', 'Fetch or export it again.'],
    ru: ['Документ обрывается внутри {inside} (строка {line})', 'Скачайте или выгрузите его заново.'],
  },
  xml_entities: {
    code: 'INVALID_XML',
    en: [
      'The document has <!ENTITY> declarations (line {line})',
      'They can expand without bound or read files, so the feed must spell its text out.',
    ],
    ru: [
      'В документе есть объявления <!ENTITY> (строка {line})',
      'Они небезопасны. Попросите издателя записать текст без них.',
    ],
  },
  xml_path_needed: {
    code: 'INVALID_CONFIG',
    en: ['{cause}', 'Set "itemPath". Likely paths: {paths}.'],
    ru: ['{cause}', 'Заполните поле «Путь к записям». Возможные пути: {paths}.'],
    page: 'Fill in “Path to the records”. Likely paths: {paths}.',
  },
  records_nested: {
    code: 'INVALID_CONFIG',
    en: [
      'A <{name}> holds further <{name}> elements, which would be fused into one record',
      'To read the inner ones alone, set "itemPath" to {path}. If they are parts of their record, add {field} to "fields".',
    ],
    ru: [
      'Внутри <{name}> есть другие <{name}>, и они слились бы в одну запись',
      'Чтобы прочитать только вложенные, впишите {path} в поле «Путь к записям». Если это части записи, добавьте {field} к копируемым полям.',
    ],
    page: 'To read the inner ones alone, put {path} in “Path to the records”. If they are parts of their record, copy {field} as a field.',
  },
  xml_without_list: {
    code: 'NOT_A_FEED',
    en: ['{cause}', 'Check the address: the document holds no list.'],
    ru: ['{cause}', 'В документе нет списка. Проверьте, тот ли это файл или адрес.'],
  },
  plain_sitemap: {
    code: 'NOT_A_FEED',
    en: [
      'This sitemap lists addresses, and has no news in it',
      'Use the site\'s news sitemap or, to store bare addresses, set "itemPath" to urlset.url.',
    ],
    ru: [
      'В этой карте сайта только адреса, новостей в ней нет',
      'Укажите новостную карту сайта. Чтобы сохранить одни адреса, впишите urlset.url в поле «Путь к записям».',
    ],
    page: 'Use the site’s news sitemap or, to store bare addresses, put urlset.url in “Path to the records”.',
  },
  sitemap_index: {
    code: 'NOT_A_FEED',
    en: ['This sitemap lists addresses, and has no news in it', 'Use the news sitemap among {addresses}'],
    ru: ['В этой карте сайта только адреса, новостей в ней нет', 'Укажите новостную карту из этих: {addresses}'],
  },
  package_of_changes: {
    code: 'NOT_A_FEED',
    en: [
      'The file is the 1C package ИзмененияПакетаПредложений, which holds changes to offers and not the offers themselves',
      'Use a full export from 1C.',
    ],
    ru: [
      'Это файл 1С «ИзмененияПакетаПредложений»: в нём только изменения, а не сами предложения',
      'Сделайте в 1С полную выгрузку.',
    ],
  },
  partial_changes: {
    code: 'NOT_A_FEED',
    en: [
      'The file holds only changes (СодержитТолькоИзменения), and {id} in it has no {element}, so storing it would erase what is known',
      'Use a full export from 1C.',
    ],
    ru: [
      'В файле только изменения (СодержитТолькоИзменения), и у {id} нет элемента {element}, поэтому загрузка стёрла бы сохранённые данные',
      'Сделайте в 1С полную выгрузку.',
    ],
  },
  several_price_types: {
    code: 'INVALID_CONFIG',
    en: ['The file has several types of price: {types}', 'Set "priceField" to the one that is to be paid.'],
    ru: ['В файле несколько типов цен: {types}', 'Впишите нужный в поле «Цена» в разделе «Поля».'],
    page: 'Name the one to be paid as “Price” under “Fields”.',
  },

  record_xml_broken: { en: 'Its XML is broken: {detail}', ru: 'XML записи повреждён ({detail})' },
  unknown_root: {
    en: '<{name}> is the root of no dialect that Sluice knows',
    ru: 'Sluice не знает формата с корневым элементом <{name}>',
  },
  element_missing: { en: 'The document has no {path}', ru: 'В документе нет {path}' },
  malformed_tag: { en: 'A tag is malformed: {detail}', ru: 'Неверно записан тег: {detail}' },
  second_document: { en: 'A second document follows the first', ru: 'За первым документом идёт второй' },
  elements_too_deep: {
    en: 'Elements are nested over {most} deep, or <{name}> is never closed',
    ru: 'Вложенность элементов больше {most}, или не закрыт <{name}>',
  },
  closes_other: { en: '</{name}> does not close <{open}>', ru: '</{name}> не закрывает <{open}>' },
  closes_nothing: { en: '</{name}> does not close anything', ru: '</{name}> ничего не закрывает' },
  tag_in_it_malformed: { en: 'a tag in it is malformed', ru: 'неверно записан тег' },
  never_closed: { en: '<{name}> is never closed', ru: 'не закрыт <{name}>' },
  stray_closing: { en: '</{name}> closes nothing', ru: '</{name}> ничего не закрывает' },
  its_doctype: { en: 'its DOCTYPE', ru: 'DOCTYPE' },
  its_prolog: { en: 'its prolog', ru: 'пролога' },
  a_tag: { en: 'a tag', ru: 'тега' },
} as const satisfies Messages;

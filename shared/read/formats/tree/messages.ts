import type { Messages } from '../../../base/notices.ts';

/** Reading JSON and YAML. */
export const TREE_MESSAGES = {
  broken_json: {
    code: 'INVALID_JSON',
    en: ['{detail}', 'Check that the file is complete, and that its "type" is right.'],
    ru: ['Ошибка в JSON: {detail}', 'Проверьте, что файл целый и что «Тип файла» выбран верно.'],
    page: 'Check that the file is complete, and that “File type” is right.',
  },
  broken_yaml: {
    code: 'INVALID_YAML',
    en: ['{detail}', 'Mend the file. Custom tags are not read.'],
    ru: ['Ошибка в YAML: {detail}', 'Исправьте файл. Собственные теги не читаются.'],
  },
  xml_as_yaml: {
    code: 'INVALID_YAML',
    en: ['This is XML, as Yandex YML is, and not YAML', 'Set "type" to xml.'],
    ru: ['Это XML (например, YML Яндекса), а не YAML', 'Выберите XML в поле «Тип файла».'],
    page: 'Choose XML under “File type”.',
  },
  path_needed: {
    code: 'INVALID_CONFIG',
    en: ['{cause}', 'Set "itemPath". Lists of records: {paths}.'],
    ru: ['{cause}', 'Заполните поле «Путь к записям». Списки записей: {paths}.'],
    page: 'Fill in “Path to the records”. Lists of records: {paths}.',
  },
  no_records: {
    code: 'NOT_A_FEED',
    en: ['The file holds no records: {start}', 'Check the address, or set "itemPath" or "idField".'],
    ru: ['В файле нет записей: {start}', 'Проверьте, тот ли это файл или адрес, или заполните поле «Путь к записям».'],
    page: 'Check that it is the right file or address, or fill in “Path to the records”.',
  },

  not_a_json_object: { en: 'It is not a JSON object', ru: 'Это не объект JSON' },
  not_keys_and_values: { en: 'It is not a set of keys and values', ru: 'Это не набор полей со значениями' },
  values_too_deep: { en: 'Values are nested over {most} deep', ru: 'вложенность значений больше {most}' },
  last_line_cut_off: {
    en: 'The last line ({line}) is cut off or is not a JSON object',
    ru: 'последняя строка ({line}) обрезана или не является объектом',
  },
  aliases_expand: {
    en: 'Its aliases refer to themselves or expand past {size}',
    ru: 'ссылки замкнуты на себя или разворачиваются больше чем в {size}',
  },
  several_lists: { en: 'Several keys hold a list of records', ru: 'В файле несколько списков записей' },
  nothing_at_path: { en: 'The file has nothing at "{path}"', ru: 'В файле ничего нет по пути «{path}»' },
} as const satisfies Messages;

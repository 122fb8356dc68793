import type { Messages } from '../base/notices.ts';

/** Filters and sorting. */
export const SEARCH_MESSAGES = {
  bad_filter: {
    code: 'INVALID_CONFIG',
    en: [
      'The filter {filter} cannot be used',
      'Write FIELD=VALUE, FIELD=FROM..TO or FIELD~TEXT, or use >, >=, < or <=.',
    ],
    ru: ['Фильтр {filter} записан неверно', 'Снимите его и задайте заново.'],
  },
  bad_filter_value: {
    code: 'INVALID_CONFIG',
    en: ['The filter {filter} cannot be used', '{value} is not a {type}.'],
    ru: ['В фильтре {filter} значение {value} не подходит полю', 'Исправьте или снимите его.'],
  },
  filter_needs_order: {
    code: 'INVALID_CONFIG',
    en: [
      'The filter {filter} cannot be used',
      '"{field}" is no number or date. A source\'s schema can give it the type float, int or date.',
    ],
    ru: ['Фильтр {filter} задаёт границы, но «{field}» — не число и не дата', 'Снимите его.'],
  },
  filter_needs_text: {
    code: 'INVALID_CONFIG',
    en: ['The filter {filter} cannot be used', '"{field}" is a {type}, and ~ looks in text.'],
    ru: ['Фильтр {filter} ищет текст, но «{field}» — не текст', 'Снимите его.'],
  },
  bad_sort: {
    code: 'INVALID_CONFIG',
    en: [
      'Rows cannot be sorted by {sort}',
      'Write FIELD, or -FIELD for descending order, or up to {most} of them with commas.',
    ],
    ru: ['По {sort} нельзя упорядочить', 'Выберите другой порядок.'],
  },
  unknown_field: {
    code: 'INVALID_CONFIG',
    en: ['No row of {collection} has a field "{field}"', 'Check its spelling, and that the source copies it.'],
    ru: ['Ни в одной строке нет поля «{field}»', 'Проверьте его написание.'],
  },
  no_such_row: {
    code: 'NOT_FOUND',
    en: ['There is no such row', 'It may have been merged into another, or removed.'],
    ru: ['Такой записи нет', 'Возможно, её объединили с другой или удалили.'],
  },
  still_indexing: {
    code: 'CONFLICT',
    en: ['Rows are still being indexed, so some would be missing', 'Try again.'],
    ru: ['Идёт индексация, и часть строк не попала бы в файл', 'Повторите попытку.'],
  },
} as const satisfies Messages;

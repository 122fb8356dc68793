import type { Messages } from '../../base/notices.ts';

/** Questions about which column is what. */
export const COLUMNS_MESSAGES = {
  several_candidates: {
    code: 'INVALID_CONFIG',
    en: ['{where} has more than one candidate for {setting}: {candidates}', 'Set "{setting}" to one of {values}.'],
    ru: [
      '{where}: на роль «{setting}» подходит несколько столбцов: {candidates}',
      'Ответьте на вопрос, который покажет «Предпросмотр».',
    ],
    page: 'Answer the question under “Preview”.',
  },
  only_candidate: {
    code: 'INVALID_CONFIG',
    en: [
      '{where} has no sure column for {setting}, but it may be {candidates}',
      'Set "{setting}" to {values}, or to another column.',
    ],
    ru: [
      '{where}: столбец «{setting}» не найден, но им может быть {candidates}',
      'Ответьте на вопрос, который покажет «Предпросмотр».',
    ],
    page: 'Answer the question under “Preview”.',
  },
  unread_candidates: {
    code: 'INVALID_CONFIG',
    en: [
      '{where} has no sure column for {setting}, but it may be {candidates}',
      'Set "{setting}" to one of {values}, or to {none} if it is none of these.',
    ],
    ru: [
      '{where}: столбец «{setting}» не найден, но им может быть {candidates}',
      'Ответьте на вопрос, который покажет «Предпросмотр».',
    ],
    page: 'Answer the question under “Preview”.',
  },
  price_in_cents: {
    code: 'INVALID_CONFIG',
    en: [
      '{where} has its price in {candidates}, which seems to count cents, kopecks or other parts of its currency',
      'Compute the price, as in "compute: price: price / 100". To take it as it stands, set "{setting}" to {values}.',
    ],
    ru: [
      '{where}: цена в {candidates}, похоже, указана в копейках, центах или других долях валюты',
      'Задайте источнику вычисляемое поле price, например price / 100. Чтобы взять цену как есть, сами выберите для неё этот столбец.',
    ],
    page: 'Give the source the computed field price, as in price / 100. To take it as it stands, choose that column for the price yourself.',
  },
  ambiguous_price: {
    code: 'INVALID_CONFIG',
    en: [
      'The price {price} ({place}) may be {point} or {comma}',
      'Set "decimal" to "." if it is {point}, or to "," if it is {comma}.',
    ],
    ru: [
      'Цену {price} ({place}) можно прочитать как {point} или как {comma}',
      'Ответьте на вопрос, который покажет «Предпросмотр».',
    ],
    page: 'Answer the question under “Preview”.',
  },
  empty_records: {
    code: 'INVALID_CONFIG',
    en: [
      'The records would be stored empty, since none of their fields is known: {fields}',
      'Set "titleField" to one of them, or "fields" to "*" to copy them all.',
    ],
    ru: [
      'Записи сохранились бы пустыми: ни одно из полей не распознано ({fields})',
      'Ответьте на вопрос, который покажет «Предпросмотр».',
    ],
    page: 'Answer the question under “Preview”.',
  },

  // Only earlier releases stored this.
  price_passed_over: {
    en: 'no price was read, since {columns} is not the price asked; set priceField if it is',
    ru: 'цена не прочитана: {columns} не похоже на цену продажи; если это она, выберите над столбцом «Цена»',
    page: 'no price was read, since {columns} is not the price asked; if it is, choose “Price” above it',
  },
  first_variant_only: {
    en: '{candidates}. One record makes one row, so only its first variant would be read',
    ru: '{candidates}. Из записи получается одна строка, поэтому будет прочитан только её первый вариант',
  },
  the_file: { en: 'The file', ru: 'Файл' },
  the_record: { en: 'In the file, {place}', ru: 'В файле, {place}' },
} as const satisfies Messages;

import type { Messages } from './notices.ts';

/** Failures that can happen anywhere, and the parts that other messages are made of. */
export const BASE_MESSAGES = {
  source_too_large: {
    code: 'TOO_LARGE',
    en: ['Reading the source takes more than {size} of disk', 'Split it into several sources.'],
    ru: ['Для чтения источника нужно больше {size} на диске', 'Разделите его на несколько источников.'],
  },
  too_large_to_hold: {
    code: 'TOO_LARGE',
    en: [
      'The file must be read whole, and is larger than {size}',
      'Split it, or export it as XML, CSV or JSON Lines, which may be up to 1 GB.',
    ],
    ru: [
      'Такой файл читается целиком, а он больше {size}',
      'Разделите его или выгрузите как XML, CSV или JSON Lines: они могут быть до 1 ГБ.',
    ],
  },
  database_error: {
    code: 'DATABASE_ERROR',
    en: ['{detail}', 'Check the connection string, that the cluster is up and has room, and its network access list.'],
    ru: [
      'Ошибка базы данных ({detail})',
      'Повторите позже. Администратору стоит проверить строку подключения, свободное место и список доступа.',
    ],
  },
  database_refused: {
    code: 'DATABASE_ERROR',
    en: [
      'The database refused a value ({detail})',
      'Check the validator and the unique indexes of the collection, and the size of the row.',
    ],
    ru: [
      'База данных отклонила значение ({detail})',
      'Администратору стоит проверить валидатор и уникальные индексы коллекции, а также размер строки.',
    ],
  },
  internal_error: {
    code: 'INTERNAL_ERROR',
    en: ['{detail}', 'Try again. If it persists, report it with this message.'],
    ru: ['Внутренняя ошибка ({detail})', 'Повторите. Если не поможет, передайте это сообщение администратору.'],
  },
  no_such_entry: {
    code: 'NOT_FOUND',
    en: ['There is no {what} "{name}"', 'Choose one of {names}.'],
    ru: ['Значение «{name}» ({what}) неизвестно', 'Выберите одно из: {names}.'],
  },

  at: { en: '{place}: {what}', ru: '{place}: {what}' },
  and_more: { en: '{list} and {count} more', ru: '{list} и ещё {count}' },
  one_then_other: { en: '{one}; {other}', ru: '{one}; {other}' },
  as_written: { en: '{text}', ru: '{text}' },
  nothing: { en: 'nothing', ru: 'пусто' },
  none: { en: 'none', ru: 'нет' },
} as const satisfies Messages;

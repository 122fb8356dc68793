import type { Messages } from '../base/notices.ts';

/** The database, its change log and its jobs. */
export const STORE_MESSAGES = {
  transaction_too_long: {
    code: 'DATABASE_ERROR',
    en: [
      'The database was too slow to make this change in one transaction',
      'Nothing is lost. Try again when it is less busy, or move to a larger cluster.',
    ],
    ru: [
      'База данных не успела выполнить это изменение за одну транзакцию',
      'Ничего не потеряно. Повторите, когда она будет свободнее, или перейдите на более мощный кластер.',
    ],
  },
  no_connection_string: {
    code: 'INVALID_CONFIG',
    en: ['The secret "{name}" holds no MongoDB connection string', 'It should start with mongodb+srv://.'],
    ru: ['В секрете «{name}» нет строки подключения к MongoDB', 'Она должна начинаться с mongodb+srv://.'],
  },
  no_replica_set: {
    code: 'DATABASE_ERROR',
    en: [
      'This MongoDB is no replica set, so it has no transactions',
      'Use Atlas, or start mongod with --replSet and run rs.initiate().',
    ],
    ru: [
      'Эта MongoDB — не набор реплик, поэтому в ней нет транзакций',
      'Используйте Atlas или запустите mongod с --replSet и выполните rs.initiate().',
    ],
  },
  newer_format: {
    code: 'NEWER_FORMAT',
    en: [
      'The database is in format {stored}, and this Sluice knows formats up to {current}',
      'Upgrade Sluice. Nothing was changed.',
    ],
    ru: [
      'У базы формат {stored}, а эта версия Sluice знает форматы до {current}',
      'Обновите Sluice. Ничего не изменено.',
    ],
  },
  not_a_cursor: {
    code: 'INVALID_CONFIG',
    en: ['{text} is not a cursor', 'Pass the "cursor" of the last change that was handled.'],
    ru: ['{text} — не курсор', 'Передайте "cursor" последнего обработанного изменения.'],
  },
  foreign_cursor: {
    code: 'CURSOR_EXPIRED',
    en: ['The cursor is from another database', 'Start again without a cursor, which gives every existing row.'],
    ru: ['Это курсор другой базы', 'Начните заново без курсора: так придут все строки, какие есть.'],
  },
  cursor_expired: {
    code: 'CURSOR_EXPIRED',
    en: [
      'Changes after the cursor are over {days} days old, and gone',
      'Start again without a cursor, which gives every existing row.',
    ],
    ru: [
      'Изменения после курсора старше {days} дней и уже удалены',
      'Начните заново без курсора: так придут все строки, какие есть.',
    ],
  },

  // Reviews store these as English text, by which the page finds them.
  failed_again: { en: 'It failed again', ru: 'Сбой повторился' },
  job_done: { en: 'The work has since been done', ru: 'Работа с тех пор выполнена' },
} as const satisfies Messages;

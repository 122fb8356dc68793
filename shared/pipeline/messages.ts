import type { Messages } from '../base/notices.ts';

/** Writing records. */
export const PIPELINE_MESSAGES = {
  chunk_vanished: {
    code: 'TIMEOUT',
    en: [
      'The chunk was sent {sends} times and never applied',
      'Look for timeouts or database errors in the upsert logs, then replay it.',
    ],
    ru: ['Часть записей так и не записалась; попыток: {sends}', 'Повторите. Если не поможет, сообщите администратору.'],
  },
  records_not_written: {
    code: 'DATABASE_ERROR',
    en: ['{count} of its records could not be written', 'Its failure review says why. Mend that, then retry.'],
    ru: ['Не удалось записать строк: {count}', 'Причина указана в разделе «Проверка». Устраните её и повторите.'],
  },
  all_rejected: {
    code: 'INVALID_CONFIG',
    en: ['Every record was rejected ({count})', 'Its reviews say why. Correct the mapping or the file.'],
    ru: ['Отклонены все строки ({count})', 'Причины указаны в разделе «Проверка». Исправьте файл или выбор столбцов.'],
  },

  value_too_deep: {
    en: '"{name}" is nested over {most} levels deep, which is too deep to store',
    ru: 'Вложенность поля «{name}» больше {most}, такое нельзя сохранить',
  },
  record_too_large: { en: 'It is larger than {size}', ru: 'Запись больше {size}' },
  not_processed: { en: 'It could not be processed: {detail}', ru: 'Не удалось обработать ({detail})' },

  // Reviews store these as English text, by which the page finds them.
  record_is_gone: {
    en: 'The source has since changed or dropped this record',
    ru: 'Источник с тех пор изменил или убрал эту запись',
  },
  record_still_bad: { en: 'The record still cannot be stored', ru: 'Запись по-прежнему нельзя сохранить' },
  records_written: {
    en: 'Its records have been written, or replaced by later ones',
    ru: 'Записи сохранены или заменены более поздними',
  },
} as const satisfies Messages;

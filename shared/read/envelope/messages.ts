import type { Messages } from '../../base/notices.ts';

/** What an answer says around its records. */
export const ENVELOPE_MESSAGES = {
  answer_is_error: {
    code: 'NOT_A_FEED',
    en: ['The answer is an error, not records: {text}', 'Mend what it names, or wait for the server to recover.'],
    ru: ['Вместо записей пришла ошибка: {text}', 'Устраните её причину или подождите, пока сервер заработает.'],
  },

  empty_with_remark: {
    en: 'it has no records, and its {name} is {value}',
    ru: 'записей нет, а {name} в ответе равно {value}',
  },
  has_key: { en: 'it has {name}', ru: 'в ответе есть {name}' },
  key_says: { en: 'its {name} is {value}', ru: '{name} в ответе равно {value}' },
  page_is_full: { en: '{sign}, and the page is full', ru: '{sign}, и страница заполнена' },
  error_beside_records: {
    en: 'beside its records, its {name} is {value}',
    ru: 'рядом с записями стоит {name}: {value}',
  },
} as const satisfies Messages;

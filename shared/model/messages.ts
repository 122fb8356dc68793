import type { Messages } from '../base/notices.ts';

/** Values that cannot be read. */
export const MODEL_MESSAGES = {
  not_a_period: {
    en: '{column} {value} is not two dates with a slash between them, so the sale price was not used',
    ru: '{column} {value} — не две даты через косую черту, поэтому цена со скидкой не применена',
  },
  not_a_date: { en: '{column} {value} is not a date', ru: '{column} {value} — не дата' },
  ambiguous_date: {
    en: '{column} {value} could be day first or month first; set dateOrder to dmy or mdy',
    ru: '{column} {value}: неясно, день впереди или месяц; выберите в поле «Даты»',
    page: '{column} {value} could be day first or month first; choose under “Dates”',
  },
  not_a_price: { en: '{column} {value} is not a price', ru: '{column} {value} — не цена' },
  not_a_number: { en: '{column} {value} is not a number', ru: '{column} {value} — не число' },
  ambiguous_number: {
    en: '{column} {value} could be thousands or a fraction; set decimal to "." or ","',
    ru: '{column} {value}: неясно, тысячи это или дробь; выберите в поле «Числа»',
    page: '{column} {value} could be thousands or a fraction; choose under “Numbers”',
  },
  not_a_whole_number: { en: '{column} {value} is not a whole number', ru: '{column} {value} — не целое число' },
  not_a_flag: { en: '{column} {value} is neither true nor false', ru: '{column} {value} — ни да, ни нет' },
  not_a_currency: { en: '{column} {value} is not a currency', ru: '{column} {value} — не валюта' },
} as const satisfies Messages;

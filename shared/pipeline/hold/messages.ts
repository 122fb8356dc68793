import type { Messages } from '../../base/notices.ts';

/** Why a run is held. The figures of a large source are estimated from a sample. */
export const HOLD_MESSAGES = {
  loses_titles: {
    en: '{count} of {among} rows would lose their title.',
    ru: 'Пропадёт название: строк {count} из {among}.',
  },
  loses_links: {
    en: '{count} of {among} rows would lose their link.',
    ru: 'Пропадёт ссылка: строк {count} из {among}.',
  },
  loses_prices: {
    en: '{count} of {among} rows would lose their price.',
    ru: 'Пропадёт цена: строк {count} из {among}.',
  },
  loses_currency: {
    en: '{count} of {among} prices would lose their currency, or get another.',
    ru: 'Пропадёт или сменится валюта: цен {count} из {among}.',
  },
  loses_stock: {
    en: '{count} of {among} rows that are in stock would go out of stock.',
    ru: 'Уйдут из наличия: строк {count} из {among}.',
  },
  loses_quantities: {
    en: '{count} of {among} rows that have several copies would lose their quantity.',
    ru: 'Пропадёт количество: строк с несколькими экземплярами {count} из {among}.',
  },
  prices_tenfold: {
    en: '{count} of {among} prices would move about tenfold or more.',
    ru: 'Изменятся примерно в десять раз или больше: цен {count} из {among}.',
  },
  prices_by_a_third: {
    en: '{count} of {among} prices would move by a third or more. Another price column may have been read.',
    ru: 'Изменятся на треть или больше: цен {count} из {among}. Возможно, прочитан другой столбец цен.',
  },
  replaces_rows: {
    en: '{leaving} of {stored} stored rows would leave, and {added} are new. It may be another source’s file.',
    ru: 'Уйдут сохранённые строки: {leaving} из {stored}, а новых {added}. Возможно, это файл другого источника.',
  },
  garbles_text: {
    en: 'The text of {count} rows would be garbled. The file may be in another encoding.',
    ru: 'Текст станет нечитаемым, строк: {count}. Возможно, файл в другой кодировке.',
  },
  rejected_before: {
    en: 'nothing was written, since this same content was rejected in review',
    ru: 'ничего не записано: такое же содержимое уже отклонили при проверке',
  },
  loses_artists: {
    en: '{count} of {among} rows would lose their artist.',
    ru: 'Пропадёт исполнитель: строк {count} из {among}.',
  },

  // Reviews store these as English text, by which the page finds them.
  compared_rows_undone: {
    en: 'The rows that it was compared with have been taken back',
    ru: 'Строки, с которыми его сравнивали, с тех пор отменены',
  },
} as const satisfies Messages;

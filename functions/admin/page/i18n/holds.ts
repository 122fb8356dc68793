import type { HOLD_FAILURES, HOLD_REMARKS } from '../../../../shared/base/english/holds.ts';

export const RUSSIAN_HOLD_FAILURES: Record<keyof typeof HOLD_FAILURES, [string, string]> = {
  hold_is_over: ['Место этого запуска занял более поздний', 'Решать здесь больше нечего.'],
  approval_was_written: ['Одобренный запуск уже записан', 'Чтобы вернуть всё назад, отмените запуск {run}.'],
};

export const RUSSIAN_HOLD_REMARKS: Record<keyof typeof HOLD_REMARKS, string> = {
  loses_titles: 'Пропадёт название: строк {count} из {among}.',
  loses_links: 'Пропадёт ссылка: строк {count} из {among}.',
  loses_prices: 'Пропадёт цена: строк {count} из {among}.',
  loses_currency: 'Пропадёт или сменится валюта: цен {count} из {among}.',
  loses_stock: 'Уйдут из наличия: строк {count} из {among}.',
  loses_quantities: 'Пропадёт количество: строк с несколькими экземплярами {count} из {among}.',
  prices_tenfold: 'Изменятся примерно в десять раз или больше: цен {count} из {among}.',
  prices_by_a_third: 'Изменятся на треть или больше: цен {count} из {among}. Возможно, прочитан другой столбец цен.',
  replaces_rows:
    'Уйдут сохранённые строки: {leaving} из {stored}, а новых {added}. Возможно, это файл другого источника.',
  garbles_text: 'Текст станет нечитаемым, строк: {count}. Возможно, файл в другой кодировке.',
  rejected_before: 'ничего не записано: такое же содержимое уже отклонили при проверке',
  no_prices: 'ни у одной строки нет цены',
  nothing_to_store: 'здесь нет ни одной строки, которую можно сохранить',
};

export const HOLD_PHRASES = {
  'This import is held': 'Этот импорт задержан',
  'Held for review': 'Задержан для проверки',
  'Nothing was written': 'Ничего не записано',
  'A run of {0} is held': 'Запуск источника «{0}» задержан',
  'See why, and decide': 'Посмотреть причину и решить',
  'What approving would change': 'Что изменится после одобрения',
  'Its last read looks wrong, so nothing was written.':
    'Последнее чтение похоже на ошибку, поэтому ничего не записано.',
  'Working…': 'Идёт работа…',
  'Import anyway': 'Всё равно импортировать',
};

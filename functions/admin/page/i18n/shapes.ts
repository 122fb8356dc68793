import type { SHAPE_REMARKS } from '../../../../shared/base/english/shapes.ts';

export const RUSSIAN_SHAPE_REMARKS: Record<keyof typeof SHAPE_REMARKS, string> = {
  not_a_period: '{column} {value} — не две даты через косую черту, поэтому цена со скидкой не применена',
  hidden_rows_read: 'прочитаны и скрытые строки, всего {count}: {rows}',
  sheet_not_chosen: 'лист {sheet} (строк: {count}) пропущен: выбраны другие листы',
  unlike_block: 'пропущен (строк: {count}), так как не похож на прочитанную таблицу',
  header_borrowed: 'заголовков нет, поэтому взяты заголовки похожей таблицы',
  sheet_named: 'лист {sheet}',
  rows_from: 'блок, где первая {rows}',
};

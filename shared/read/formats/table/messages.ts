import type { Messages } from '../../../base/notices.ts';

/** Reading CSV and workbooks. */
export const TABLE_MESSAGES = {
  broken_csv: {
    code: 'INVALID_CSV',
    en: ['{detail}', 'The file is cut off, or a cell opens a quote and never closes it.'],
    ru: ['Ошибка в CSV ({detail})', 'Файл обрезан, или в ячейке открыта и не закрыта кавычка.'],
  },
  not_a_workbook: {
    code: 'INVALID_SPREADSHEET',
    en: [
      'This is not an Excel workbook',
      'If it is CSV, set "type" to csv. If it came from an address, check that it needs no login.',
    ],
    ru: [
      'Это не книга Excel',
      'Если это таблица, выберите CSV в поле «Тип файла». Если файл получен по адресу, проверьте, не нужен ли вход.',
    ],
    page: 'If it is a table, choose CSV under “File type”. If it came from an address, check that it needs no login.',
  },
  broken_workbook: {
    code: 'INVALID_SPREADSHEET',
    en: ['The workbook cannot be read: {detail}', 'Open it in Excel and save it again, without a password.'],
    ru: ['Книга не читается: {detail}', 'Откройте её в Excel и сохраните заново, без пароля.'],
  },
  broken_sheet: {
    code: 'INVALID_SPREADSHEET',
    en: ['Sheet "{sheet}" is damaged', 'Save the workbook again.'],
    ru: ['Лист «{sheet}» повреждён', 'Откройте книгу в Excel и сохраните заново.'],
  },
  no_code_page: {
    code: 'INVALID_ENCODING',
    en: ['The workbook does not name its code page', 'Set "encoding", often to windows-1251.'],
    ru: ['В книге не указана кодировка', 'Заполните поле «Кодировка»: обычно подходит windows-1251.'],
    page: 'Choose its “Encoding”, which is often windows-1251.',
  },
  no_such_sheet: {
    code: 'INVALID_CONFIG',
    en: ['The workbook has no sheet {sheet}', 'Set "sheet" to one of {sheets}.'],
    ru: ['В книге нет листа {sheet}', 'Отметьте нужный в списке «Какие листы читать».'],
    page: 'Tick one under “Sheets to read”.',
  },
  no_header: {
    code: 'INVALID_CONFIG',
    en: ['{cause}', 'Set "headerRow" to its number, or to 0 if there is none and map columns by number.'],
    ru: ['{cause}', 'В поле «Строка заголовков» выберите строку или «Без заголовков».'],
    page: 'Choose the “Header row”, or “No header”.',
  },
  missing_column: {
    code: 'INVALID_CONFIG',
    en: ['{where} has no column {missing}', 'Its columns are {columns}. Correct the mapping or the file.'],
    ru: ['{where}: нет столбца {missing}', 'Укажите назначение над каждым столбцом или нажмите «Сбросить выбор».'],
    page: 'Choose what each column is above it, or press “Forget the choices”.',
  },

  hidden_rows_read: {
    en: 'hidden rows were read too, {count} in all: {rows}',
    ru: 'прочитаны и скрытые строки, всего {count}: {rows}',
  },
  sheet_not_chosen: {
    en: 'sheet {sheet} ({count} rows) was left out: other sheets were chosen',
    ru: 'лист {sheet} (строк: {count}) пропущен: выбраны другие листы',
  },
  unlike_block: {
    en: 'left out ({count} rows), being unlike the table that was read',
    ru: 'пропущен (строк: {count}), так как не похож на прочитанную таблицу',
  },
  header_borrowed: {
    en: 'has no header, and was read under that of the table that it resembles',
    ru: 'заголовков нет, поэтому взяты заголовки похожей таблицы',
  },
  sheet_named: { en: 'sheet {sheet}', ru: 'лист {sheet}' },
  rows_from: { en: 'the block from {rows}', ru: 'блок, где первая {rows}' },
  split_price: {
    en: 'It has more cells than the header: put a price with a comma in quotes',
    ru: 'Ячеек больше, чем заголовков: цену с запятой нужно взять в кавычки',
  },
  row_cut_off: { en: 'The file ends in the middle of this row', ru: 'Файл обрывается посреди этой строки' },
  stray_quote: { en: 'a quote that nothing closes was read as text', ru: 'незакрытая кавычка прочитана как текст' },
  doubtful_quote: {
    en: 'a quote opens a cell of several lines, which may be rows of their own',
    ru: 'кавычка открывает ячейку из нескольких строк; возможно, это отдельные строки таблицы',
  },
  rows_skipped: {
    en: '{rows}: skipped as a section title, total, unit or repeated header',
    ru: '{rows}: пропущено как заголовок раздела, итог, единицы измерения или повтор шапки',
  },
  last_row_short: {
    en: 'the last row is short of cells, so the file may be cut off',
    ru: 'в последней строке не хватает ячеек; возможно, файл обрезан',
  },
  extra_cells: {
    en: 'has more cells than the header; the rest are kept as column_N',
    ru: 'ячеек больше, чем заголовков; лишние сохранены как столбцы без названия',
    page: 'has more cells than the header; the rest are kept as columns without a name',
  },
  too_many_columns: {
    en: '{rows}: values beyond column {most} were not read',
    ru: '{rows}: значения после столбца {most} не прочитаны',
  },
  formula_without_result: {
    en: 'the formula ={formula} has no saved result',
    ru: 'у формулы ={formula} нет сохранённого результата',
  },
  hidden_sheet: {
    en: 'sheet {sheet} ({count} rows) was left out: it is hidden',
    ru: 'лист {sheet} (строк: {count}) пропущен: он скрыт',
  },
  unlike_sheet: {
    en: 'sheet {sheet} ({count} rows) was left out: it has no header like the others',
    ru: 'лист {sheet} (строк: {count}) пропущен: его шапка не такая, как у остальных',
  },
  header_not_found: { en: 'No header row was found', ru: 'Строка заголовков не найдена' },
  header_row_empty: {
    en: 'Row {row} is empty, so it cannot be the header',
    ru: 'Строка {row} пуста и не может быть заголовком',
  },
  on_sheet: { en: '{what} on sheet {sheet}', ru: '{what} (лист {sheet})' },
  column_for: { en: '{name} ({setting})', ru: '{name} ({setting})' },
  column_recognised_as: { en: 'that is recognised as {setting}', ru: 'с узнаваемым заголовком для поля «{setting}»' },
  sectors_loop: { en: 'its index of sectors is damaged', ru: 'повреждена его таблица секторов' },
  ends_inside_table: { en: 'it ends in the middle of a table', ru: 'она обрывается посреди таблицы' },
  in_sheet: { en: '{sheet}, {what}', ru: '{sheet}, {what}' },
  one_row: { en: 'row {numbers}', ru: 'строка {numbers}' },
  several_rows: { en: 'rows {numbers}', ru: 'строки {numbers}' },
  the_sheet: { en: 'Sheet {sheet}', ru: 'Лист {sheet}' },
} as const satisfies Messages;

/** What was found in the shape of a table, a feed or a page. */
export const SHAPE_REMARKS = {
  not_a_period: '{column} {value} is not two dates with a slash between them, so the sale price was not used',
  hidden_rows_read: 'hidden rows were read too, {count} in all: {rows}',
  sheet_not_chosen: 'sheet {sheet} ({count} rows) was left out: other sheets were chosen',
  unlike_block: 'left out ({count} rows), being unlike the table that was read',
  header_borrowed: 'has no header, and was read under that of the table that it resembles',
  sheet_named: 'sheet {sheet}',
  rows_from: 'the block from {rows}',
} as const;

/** What was found in the shape of a table, a feed or a page. */
export const SHAPE_REMARKS = {
  not_a_period: '{column} {value} is not two dates with a slash between them, so the sale price was not used',
} as const;

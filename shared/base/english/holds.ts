import type { ErrorCode } from '../errors.ts';

export const HOLD_FAILURES = {
  hold_is_over: ['CONFLICT', 'A later run has taken the place of this one', 'There is nothing left to decide here.'],
  approval_was_written: ['CONFLICT', 'The approved run has been written', 'To take it back, undo the run {run}.'],
} as const satisfies Record<string, [ErrorCode, string, string]>;

/** Why a run is held. The figures of a large source are estimated from a sample. */
export const HOLD_REMARKS = {
  loses_titles: '{count} of {among} rows would lose their title.',
  loses_links: '{count} of {among} rows would lose their link.',
  loses_prices: '{count} of {among} rows would lose their price.',
  loses_currency: '{count} of {among} prices would lose their currency, or get another.',
  loses_stock: '{count} of {among} rows that are in stock would go out of stock.',
  loses_quantities: '{count} of {among} rows that have several copies would lose their quantity.',
  prices_tenfold: '{count} of {among} prices would move about tenfold or more.',
  prices_by_a_third:
    '{count} of {among} prices would move by a third or more. Another price column may have been read.',
  replaces_rows: '{leaving} of {stored} stored rows would leave, and {added} are new. It may be another source’s file.',
  garbles_text: 'The text of {count} rows would be garbled. The file may be in another encoding.',
  rejected_before: 'nothing was written, since this same content was rejected in review',
  no_prices: 'no row has a price',
  nothing_to_store: 'there is no row that can be stored',
} as const;

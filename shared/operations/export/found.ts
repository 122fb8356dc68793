import { failure } from '../../base/errors.ts';
import type { AnyRow } from '../../model/change.ts';
import { aggregateFound } from '../../search/aggregate.ts';
import { shownFields } from '../../search/fields.ts';
import { WORTH } from '../../search/money.ts';
import { valueAt } from '../../search/paths.ts';
import type { Search } from '../../search/search.ts';
import { findSelected, type Selected, wholeRow } from '../../search/selected.ts';
import { csvLine, tableLine } from '../../values/csv.ts';
import { csvLines, fieldsInAnyRow } from './collection.ts';

/** The fields that a user's column names stand for. Throws for one that no row has. */
export async function columnsFor(search: Search, names: string[]): Promise<string[]> {
  const columns = await shownFields(search, names);
  if (columns.length > 0) return columns;
  throw failure('no_columns_named');
}

/** Those columns of a row, as a list shows them. */
export function cellsOf({ row }: Selected, columns: string[]): unknown[] {
  return columns.map((column) => valueAt(row, column) ?? null);
}

async function* wholeRows(search: Search): AsyncGenerator<AnyRow> {
  for await (const selected of findSelected(search)) yield wholeRow(selected);
}

/** What a search finds: whole rows as they are stored, or chosen columns as a list shows them. */
export async function* foundLines(search: Search, format: 'jsonl' | 'csv', columns?: string[]): AsyncGenerator<string> {
  if (columns) {
    if (format === 'csv') yield csvLine(columns);
    for await (const selected of findSelected(search)) yield tableLine(format, columns, cellsOf(selected, columns));
  } else if (format === 'jsonl') {
    for await (const row of wholeRows(search)) yield `${JSON.stringify(row)}\n`;
  } else {
    const { store, collection } = search.scope;
    const hidden = [...(store.collections[collection]?.internal ?? []), '_score', '_length', WORTH];
    const keys = await aggregateFound<{ _id: string }>(search, fieldsInAnyRow(hidden)).toArray();
    yield* csvLines(wholeRows(search), keys);
  }
}

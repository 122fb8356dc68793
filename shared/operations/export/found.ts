import { ownValue } from '../../base/compare.ts';
import { failure } from '../../base/errors.ts';
import { unique } from '../../base/lists.ts';
import type { AnyRow } from '../../model/change.ts';
import { storedName } from '../../model/records/raw.ts';
import { namedRows } from '../../search/names.ts';
import { aggregateFound, findRows, type Search } from '../../search/search.ts';
import { csvLines, fieldsInAnyRow } from './collection.ts';
import { csvLine } from './csv.ts';

export interface Part {
  skip: number;
  limit: number;
}

export function parseColumns(names: string[]): string[] {
  const columns = unique(names.map((name) => name.trim()).filter(Boolean)).map(storedName);
  if (columns.length > 0) return columns;
  throw failure('no_columns_named');
}

export async function* tableOf(search: Search, columns: string[], part?: Part): AsyncGenerator<unknown[]> {
  for await (const row of namedRows(search.scope, findRows(search, part?.skip, part?.limit)))
    yield columns.map((column) => ownValue(row, column) ?? null);
}

/** A spreadsheet's cell holds a list as people write one. */
export function flatCell(value: unknown): unknown {
  return Array.isArray(value) && value.every((one) => typeof one !== 'object') ? value.join(', ') : value;
}

export function tableLine(format: 'jsonl' | 'csv', columns: string[], values: unknown[]): string {
  if (format === 'csv') return csvLine(values.map(flatCell));
  const row: AnyRow = Object.fromEntries(columns.map((column, index) => [column, values[index]]));
  return `${JSON.stringify(row)}\n`;
}

/** What a search finds: whole rows as they are stored, or chosen columns as a list shows them. */
export async function* foundLines(search: Search, format: 'jsonl' | 'csv', columns?: string[]): AsyncGenerator<string> {
  if (columns) {
    if (format === 'csv') yield csvLine(columns);
    for await (const values of tableOf(search, columns)) yield tableLine(format, columns, values);
  } else if (format === 'jsonl') {
    for await (const row of findRows(search)) yield `${JSON.stringify(row)}\n`;
  } else {
    const { store, collection } = search.scope;
    const hidden = [...(store.collections[collection]?.internal ?? []), '_score', '_length'];
    const keys = await aggregateFound<{ _id: string }>(search, search.filters, fieldsInAnyRow(hidden)).toArray();
    yield* csvLines(findRows(search), keys);
  }
}

import { randomUUID } from 'node:crypto';
import { failure } from '../../base/errors.ts';
import { fromNow, HOUR, MEGABYTE } from '../../base/limits.ts';
import { batches } from '../../base/lists.ts';
import { keyOf } from '../../search/any-rows.ts';
import { findIds } from '../../search/find.ts';
import type { Search } from '../../search/search.ts';
import { selectedBatches } from '../../search/selected.ts';
import { tableLine } from '../../values/csv.ts';
import { cellsOf } from './found.ts';

const ROWS_IN_A_PART = 20_000;
/** A Lambda may answer with 6 MB, in which text is escaped. */
const BYTES_IN_A_PART = 2.5 * MEGABYTE;

/** How many rows have been given, and then the name of the stored list that they are from. */
export const PART_CURSOR = /^\d{1,9}(?:\.[\da-f-]{36})?$/;

export interface Part {
  text: string;
  /** The cursor of the next part, if there is one. */
  next: string | undefined;
}

async function keepList({ scope: { store } }: Search, ids: unknown[]): Promise<string> {
  const list = randomUUID();
  const pieces = [...batches(ids, ROWS_IN_A_PART)];
  const expires_at = fromNow(HOUR);
  await store.exports.insertMany(
    pieces.map((piece, at) => ({ _id: `${list}:${at}`, ids: piece, is_last: at === pieces.length - 1, expires_at })),
  );
  return list;
}

/** The ids from the `given`th to the end of its piece of the list. */
async function keptIds(
  { scope: { store } }: Search,
  list: string,
  given: number,
): Promise<{ ids: unknown[]; is_last: boolean }> {
  const piece = await store.exports.findOne({ _id: `${list}:${Math.floor(given / ROWS_IN_A_PART)}` });
  if (!piece) throw failure('export_expired');
  return { ...piece, ids: piece.ids.slice(given % ROWS_IN_A_PART) };
}

/** The lines of as many of the rows as fit in a part, and how many of the ids that has used up. */
async function linesOf(
  search: Search,
  ids: unknown[],
  format: 'csv' | 'jsonl',
  columns: string[],
): Promise<{ text: string; used: number }> {
  let [text, bytes] = ['', 0];
  for await (const batch of selectedBatches(search, ids)) {
    for (const selected of batch) {
      const line = tableLine(format, columns, cellsOf(selected, columns));
      bytes += Buffer.byteLength(line);
      if (text && bytes > BYTES_IN_A_PART)
        return { text, used: ids.findIndex((id) => keyOf(id) === keyOf(selected.stored._id)) };
      text += line;
    }
  }
  return { text, used: ids.length };
}

/**
 * One answer's share of an export. The rows are found and sorted once, for the first part. If more parts must follow, the
 * list of their ids is stored, so that an import in between can neither repeat a row nor skip one.
 */
export async function exportPart(
  search: Search,
  format: 'csv' | 'jsonl',
  columns: string[],
  cursor: string,
): Promise<Part> {
  const [count, kept] = cursor.split('.');
  const given = Number(count);
  const all = kept ? [] : await findIds(search);
  const { ids, is_last } = kept
    ? await keptIds(search, kept, given)
    : { ids: all.slice(given, given + ROWS_IN_A_PART), is_last: all.length <= given + ROWS_IN_A_PART };
  const { text, used } = await linesOf(search, ids, format, columns);
  if (is_last && used === ids.length) return { text, next: undefined };
  return { text, next: `${given + used}.${kept ?? (await keepList(search, all))}` };
}

import { canonicalJson } from '../../../base/compare.ts';
import { shortHash } from '../../../base/hash.ts';
import { unique } from '../../../base/lists.ts';
import type { JobHandler, NewJob } from '../../../model/rows/job.ts';
import type { Store, Tx } from '../../../model/store.ts';
import { editRows } from '../../../store/rows.ts';
import { mergeRows } from '../decisions/merge.ts';
import { removeRow } from '../decisions/remove.ts';
import { splitRow } from '../decisions/split.ts';
import { getName } from '../names/rows.ts';
import { changeNames } from './by-hand.ts';

/** The row that was kept, made or removed, and the review whose undo takes that back. */
export interface Tidied {
  id: string;
  review_id: string;
}

/** A review that is left with no candidate stays open, so that an undo leaves everything as it was. */
const UNDOABLY = { closesUnfounded: false };

export type Tidying =
  | { action: 'merge'; id: string; into: string }
  | { action: 'split'; id: string; offerIds: string[]; name?: string | undefined }
  | { action: 'remove'; id: string };

async function perform(tx: Tx, asked: Tidying, by: string): Promise<Tidied> {
  const row = await getName(tx, asked.id);
  if (asked.action === 'split') return splitRow(tx, row, unique(asked.offerIds), by, asked.name);
  if (asked.action === 'remove') return { id: asked.id, review_id: await removeRow(tx, row, by) };
  return { id: asked.into, review_id: await mergeRows(tx, row, await getName(tx, asked.into), by) };
}

function requestHash(asked: Tidying, by: string): string {
  return shortHash(by, canonicalJson(asked));
}

/** The same request again, as after a lost answer, changes nothing and gives the same result while that still stands. */
export function tidyNames(store: Store, asked: Tidying, by: string): Promise<Tidied> {
  const request = requestHash(asked, by);
  const tidy = async (tx: Tx): Promise<Tidied> => {
    const standing = { 'lookup.request': request, admin_decision: { $ne: null } };
    for (const { _id, model_pk: id } of await store.review_queue.find(standing, { session: tx.session }).toArray())
      if (id && (asked.action !== 'split' || id !== asked.id)) return { id, review_id: _id };
    const tidied = await perform(tx, asked, by);
    await editRows(tx, 'review_queue', [tidied.review_id], (row) => ({ ...row, lookup: { ...row.lookup, request } }));
    return tidied;
  };
  return changeNames(store, { kind: 'person', by }, tidy, asked.action === 'split' ? undefined : UNDOABLY);
}

export function mergeNames(store: Store, id: string, into: string, by: string): Promise<Tidied> {
  return tidyNames(store, { action: 'merge', id, into }, by);
}

export function splitName(store: Store, id: string, offerIds: string[], by: string, name?: string): Promise<Tidied> {
  return tidyNames(store, { action: 'split', id, offerIds, name }, by);
}

export function removeName(store: Store, id: string, by: string): Promise<Tidied> {
  return tidyNames(store, { action: 'remove', id }, by);
}

/** For a request that its time did not suffice for. */
export function namesToTidy(asked: Tidying, by: string): NewJob {
  return { kind: 'names', subject: requestHash(asked, by), by, args: asked };
}

export const namesJob: JobHandler<Tidying> = async ({ store }, { args, by = '' }) =>
  Boolean(await tidyNames(store, args, by));

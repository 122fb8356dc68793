import { unique } from '../../../base/lists.ts';
import type { Store, Tx } from '../../../model/store.ts';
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

export function mergeNames(store: Store, fromId: string, intoId: string, by: string): Promise<Tidied> {
  const merge = async (tx: Tx): Promise<Tidied> => ({
    id: intoId,
    review_id: await mergeRows(tx, await getName(tx, fromId), await getName(tx, intoId), by),
  });
  return changeNames(store, { kind: 'person', by }, merge, UNDOABLY);
}

export function splitName(store: Store, id: string, offerIds: string[], by: string, name?: string): Promise<Tidied> {
  return changeNames(store, { kind: 'person', by }, async (tx) =>
    splitRow(tx, await getName(tx, id), unique(offerIds), by, name),
  );
}

export function removeName(store: Store, id: string, by: string): Promise<Tidied> {
  const remove = async (tx: Tx): Promise<Tidied> => ({ id, review_id: await removeRow(tx, await getName(tx, id), by) });
  return changeNames(store, { kind: 'person', by }, remove, UNDOABLY);
}

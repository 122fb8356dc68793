import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { Binary, BSON } from 'mongodb';
import { canonicalJson, differingKeys, withOnly, without } from '../base/compare.ts';
import { lookUp } from '../base/errors.ts';
import { shortHash } from '../base/hash.ts';
import { MEGABYTE } from '../base/limits.ts';
import { batches, present, unique } from '../base/lists.ts';
import {
  type AnyRow,
  type Cause,
  type ChangeLogRow,
  type ChangeSet,
  type LoggedChange,
  type Mention,
  type RowChange,
  UPKEEP,
} from '../model/change.ts';
import type { CollectionDescription, Store, Tx } from '../model/store.ts';
import { asLogged } from './mentions.ts';

/** Well under a document's 16 MB, even with one more row of the largest size. */
const BYTES_IN_A_ROW = 6 * MEGABYTE;

export function incidentalFields({ internal = [], derived = [] }: CollectionDescription): string[] {
  return [...internal, ...derived];
}

export function fingerprintOf(row: AnyRow, description: CollectionDescription): string {
  return shortHash(canonicalJson(without(row, incidentalFields(description)))).slice(0, 10);
}

export function kindOfChange(
  { before, after }: RowChange,
  { removedMark = 'deleted_at' }: CollectionDescription,
): LoggedChange['change'] {
  if (!before) return 'added';
  return !after || (after[removedMark] && !before[removedMark]) ? 'removed' : 'changed';
}

function condense(
  collection: string,
  description: CollectionDescription,
  row: RowChange,
  cause: Cause,
): LoggedChange | undefined {
  const { before, after } = row;
  const common = { collection, id: (before ?? after)?._id, change: kindOfChange(row, description) };
  if (!after) return before ? { ...common, before } : undefined;
  if (!before) return { ...common, fingerprint: description.followed ? fingerprintOf(after, description) : undefined };
  const keys = differingKeys(before, after);
  if (keys.length === 0) return undefined;
  const change = { ...common, before: withOnly(before, keys), after: withOnly(after, keys) };
  if (!cause.redacts) return change;
  return { ...change, fingerprints: [fingerprintOf(before, description), fingerprintOf(after, description)] };
}

function changesMoreThan({ before, after }: Partial<RowChange>, fields: string[]): boolean {
  return !before || !after || differingKeys(before, after).some((key) => !fields.includes(key));
}

/** Whether a run counts it, and a diff shows it. It takes whole rows, or just the changed fields. */
export function isRealChange(change: Partial<RowChange>, description: CollectionDescription): boolean {
  return changesMoreThan(change, incidentalFields(description));
}

export function concernsReaders({ collections }: Store, change: LoggedChange): boolean {
  const description = collections[change.collection];
  return description?.followed === true && changesMoreThan(change, description.internal ?? []);
}

export function packChanges(changes: object[]): Binary {
  return new Binary(deflateRawSync(BSON.serialize({ changes }, { ignoreUndefined: true })));
}

export function unpackChanges<Change = LoggedChange>(packed: Binary): Change[] {
  return BSON.deserialize(inflateRawSync(packed.value())).changes;
}

function inRows(changes: LoggedChange[]): LoggedChange[][] {
  return [...batches(changes, Infinity, BYTES_IN_A_ROW, (change) => BSON.calculateObjectSize(change))];
}

function logRow(cause: Cause, changes: LoggedChange[], seen: LoggedChange[], rewrites: boolean): ChangeLogRow {
  const collections = unique(seen.map(({ collection }) => collection));
  return { ...cause, at: new Date(), collections, rewrites, changes: packChanges(changes), number: 0 };
}

/** Mentions have rows of their own, which no run owns, so that diffs and undos never meet them. */
function mentionRows(mentions: Mention[]): ChangeLogRow[] {
  return inRows(mentions.map(asLogged)).map((part) => logRow(UPKEEP, part, part, false));
}

export async function logMentions({ store, session }: Tx, mentions: Mention[]): Promise<void> {
  if (mentions.length > 0) await store.changes.insertMany(mentionRows(mentions), { session });
}

/** A transaction that changed nothing that a reader can see leaves no row. Bookkeeping is logged only for undoing runs. */
export async function appendToLog(tx: Tx, cause: Cause, changeSet: ChangeSet): Promise<void> {
  const { store, session } = tx;
  const all = [...changeSet]
    .flatMap(([name, rows]) =>
      [...rows.values()].map((row) => condense(name, lookUp(store.collections, name, 'collection'), row, cause)),
    )
    .filter(present);
  const visible = all.filter((change) => concernsReaders(store, change));
  // A sale that is yet to start shows nowhere, but an undo must cancel it.
  const isUndoable = cause.kind === 'run' && (visible.length > 0 || changeSet.has('timers'));
  const rows = inRows(isUndoable ? all : visible).map((part) => {
    const seen = part.filter((change) => concernsReaders(store, change));
    const rewrites = seen.some(({ change }) => change !== 'added');
    return logRow(cause, part, seen, rewrites);
  });
  for (const { ofSource } of Object.values(store.collections))
    if (ofSource) rows.push(...mentionRows(await ofSource.changedLinks(tx, changeSet)));
  if (rows.length > 0) await store.changes.insertMany(rows, { session });
}

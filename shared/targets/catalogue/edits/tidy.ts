import { canonicalJson } from '../../../base/compare.ts';
import { failure, type SluiceError } from '../../../base/errors.ts';
import { shortHash } from '../../../base/hash.ts';
import { unique } from '../../../base/lists.ts';
import type { JobHandler, NewJob } from '../../../model/rows/job.ts';
import type { Store, Tx } from '../../../model/store.ts';
import { inTransaction } from '../../../store/transaction.ts';
import { hide, merge, setApart } from '../decisions/decide.ts';
import { newId } from '../facts/facts.ts';
import type { KnownName } from '../names/matcher.ts';
import { displayName } from '../names/rows.ts';
import { openCatalogue, type StoredCatalogue } from '../store/catalogue.ts';
import { offersRestingOn, relinkLater } from '../store/relink.ts';
import { getName, getSameKind } from './known.ts';
import { type ManualChange, recordManualChange } from './record.ts';
import { type SplitRequest, splitOffers } from './split.ts';

/** The row that was kept, made or removed, and the review whose undo takes that back. */
export interface Tidied {
  id: string;
  review_id: string;
}

export type Tidying =
  | { action: 'merge'; id: string; into: string }
  | { action: 'apart'; id: string; other: string }
  | ({ action: 'split' } & SplitRequest)
  | { action: 'remove'; id: string };

async function mergeRows(
  catalogue: StoredCatalogue,
  id: string,
  into: string,
  reviewId: string,
): Promise<ManualChange> {
  const name = await getName(catalogue, id);
  const other = await getSameKind(catalogue, into, name);
  merge(catalogue.facts, id, into, reviewId);
  await relinkLater(catalogue.tx, reviewId, { ids: catalogue.idsRead(name.kind) });
  return { kind: 'merge', name, model_pk: into, other };
}

async function tellApart(
  catalogue: StoredCatalogue,
  id: string,
  otherId: string,
  reviewId: string,
): Promise<ManualChange> {
  const name = await getName(catalogue, id);
  const other = await getSameKind(catalogue, otherId, name);
  setApart(catalogue.facts, name.kind, id, [otherId], reviewId);
  await relinkLater(catalogue.tx, reviewId, { rowIds: [id] });
  return { kind: 'apart', name, model_pk: id, other };
}

/** Why a row cannot be removed, if something links to it. */
export async function whyNotRemovable({ store, session }: Tx, name: KnownName): Promise<SluiceError | undefined> {
  const { id } = name;
  const offers = await store.offers.countDocuments(offersRestingOn([id]), { session });
  const asked = { 'incoming_data.artist_ids': id, status: 'pending' as const };
  const releases =
    (await store.items.countDocuments({ $or: [{ artist_ids: id }, { style_ids: id }] }, { session })) +
    (await store.review_queue.countDocuments(asked, { session }));
  return offers + releases > 0 ? failure('name_in_use', { name: displayName(name), offers, releases }) : undefined;
}

async function removeRow(catalogue: StoredCatalogue, id: string, reviewId: string): Promise<ManualChange> {
  const name = await getName(catalogue, id);
  const refusal = await whyNotRemovable(catalogue.tx, name);
  if (refusal) throw refusal;
  hide(catalogue.facts, id, reviewId);
  await relinkLater(catalogue.tx, reviewId, { rowIds: [id] });
  return { kind: 'removal', name, model_pk: id };
}

function perform(catalogue: StoredCatalogue, asked: Tidying, reviewId: string): Promise<ManualChange> {
  if (asked.action === 'split') return splitOffers(catalogue, { ...asked, offerIds: unique(asked.offerIds) }, reviewId);
  if (asked.action === 'remove') return removeRow(catalogue, asked.id, reviewId);
  if (asked.action === 'apart') return tellApart(catalogue, asked.id, asked.other, reviewId);
  return mergeRows(catalogue, asked.id, asked.into, reviewId);
}

function requestHash(asked: Tidying, by: string): string {
  return shortHash(by, canonicalJson(asked));
}

/**
 * Stores the decision, and adds the job that derives what it bears on. The same request again, as after a lost answer,
 * changes nothing and gives the same result while that still stands.
 */
export function tidyNames(store: Store, asked: Tidying, by: string): Promise<Tidied> {
  const request = requestHash(asked, by);
  return inTransaction(store, { kind: 'person', by }, async (tx) => {
    const catalogue = await openCatalogue(tx);
    const inForce = { 'lookup.request': request, admin_decision: { $ne: null }, dormant: { $exists: false } };
    for (const { _id, model_pk: id } of await store.review_queue.find(inForce, { session: tx.session }).toArray())
      if (id && (asked.action !== 'split' || id !== asked.id)) return { id, review_id: _id };

    const review_id = newId();
    await catalogue.loadLastOrder();
    const change = await perform(catalogue, asked, review_id);
    await catalogue.saveFacts();
    await recordManualChange(tx, change, { _id: review_id, by, request });
    return { id: change.model_pk, review_id };
  });
}

/** The job that does a request which ran out of time. */
export function namesToTidy(asked: Tidying, by: string): NewJob {
  return { kind: 'names', subject: requestHash(asked, by), by, args: asked };
}

export const namesJob: JobHandler<Tidying> = async ({ store }, { args, by = '' }) =>
  Boolean(await tidyNames(store, args, by));

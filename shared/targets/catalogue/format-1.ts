import type { MongoServerError } from 'mongodb';
import { withOnly } from '../../base/compare.ts';
import { groupBy, idsOf, present, unique } from '../../base/lists.ts';
import { UPKEEP } from '../../model/change.ts';
import type { Collections, Store, Tx } from '../../model/store.ts';
import { ensureIndexes } from '../../store/indexes.ts';
import { SYSTEM } from '../../store/reviews.ts';
import { editRows, readRows } from '../../store/rows.ts';
import { inTransactions, takeLocks } from '../../store/transaction.ts';
import { namesIn } from './links/links.ts';
import { markOutdated, offersRestingOn } from './links/outdated.ts';
import { settleWaiting } from './links/unused.ts';
import { nameKey, namesMissingFrom } from './names/key.ts';
import { scopeOf, spellingId } from './names/matcher.ts';
import { incomingOf, refreshQuestions } from './names/questions.ts';
import { isItem, knownName, NAMES_LOCK, type NamedRow, readNames } from './names/rows.ts';
import { type NameChange, orNone, saveNames } from './names/write.ts';
import { barcodesOf } from './offers/codes.ts';
import { markHandEdits } from './offers/format-1.ts';
import { type FormerName, NAME_CONFLICTS, type OfferRow } from './rows.ts';

const AT_A_TIME = 500;

/** Format 1 kept in `names`, for each spelling, the rows that had ever borne it and the review that decided it. */
interface Claim {
  _id: string;
  ids: string[];
  review_id?: string;
}

function findClaims({ store, session }: Tx, filter: object): Promise<Claim[]> {
  return store.db.collection<Claim>('names').find(filter, { session }).toArray();
}

async function inBatches(
  store: Store,
  rows: AsyncIterable<{ _id: string }>,
  work: (tx: Tx, ids: string[]) => Promise<void>,
): Promise<void> {
  const all: string[] = [];
  for await (const { _id } of rows) all.push(_id);
  await inTransactions(store, UPKEEP, all, { most: AT_A_TIME }, async (tx, ids) => {
    await takeLocks(tx, NAMES_LOCK);
    await work(tx, ids);
  });
}

/** A claim has its name in small letters and its artists as a hash. The row's offers have both as they were. */
function formerName(row: NamedRow, claim: Claim, offers: OfferRow[]): FormerName | undefined {
  const key = claim._id.slice(claim._id.indexOf(':') + 1);
  const written = offers.flatMap((offer) => namesIn(offer, knownName(row).kind));
  const name = [...row.synonyms, ...written].find((text) => nameKey(text) === key) ?? key;
  if (!isItem(row)) return { name, since: row.created_at };
  const scope = [row, ...offers].find(({ artist_ids }) => claim._id.startsWith(scopeOf({ kind: 'item', artist_ids })));
  return scope && { name, since: row.created_at, artist_ids: scope.artist_ids };
}

/** Old names that linked unseen become synonyms. Releases get their artists' stored names and their offers' barcodes. */
async function migrateRows(tx: Tx, ids: string[]): Promise<void> {
  const { store, session } = tx;
  const claims = await findClaims(tx, { ids: { $in: ids } });
  const claimsOf = groupBy(
    claims.flatMap((claim) => claim.ids.map((id) => ({ id, claim }))),
    ({ id }) => id,
  );
  const coded = await store.offers.find({ item_id: { $in: ids }, barcode: { $type: 'string' } }, { session }).toArray();
  const codedOf = groupBy(coded, ({ item_id }) => item_id);
  const changes: NameChange[] = [];
  for (const before of await readNames(tx, ids)) {
    const known = knownName(before);
    const old = (claimsOf.get(before._id) ?? []).filter(({ claim }) => claim._id !== spellingId(known));
    const offers =
      old.length > 0
        ? await store.offers.find(offersRestingOn([before._id]), { session, limit: AT_A_TIME }).toArray()
        : [];
    const former = old.map(({ claim }) => formerName(before, claim, offers)).filter(present);
    const synonyms = [
      ...before.synonyms,
      ...namesMissingFrom(
        former.map(({ name }) => name),
        [known.name, ...before.synonyms],
      ),
    ];
    const renamed = former.length > 0 && { synonyms, former_names: former, named_at: before.edited_at };
    const barcodes = unique((codedOf.get(before._id) ?? []).flatMap(barcodesOf));
    // Format 1 did not say which of an edited release's styles were the person's, so all are.
    const ofRelease = isItem(before) && {
      barcodes: orNone(barcodes),
      chosen_style_ids: before.edited_at && orNone(before.style_ids),
    };
    changes.push({ before, after: { ...before, ...renamed, ...ofRelease } });
  }
  await saveNames(tx, changes);
}

/** What a claim said of its review, the review now says itself. */
async function migrateReviews(tx: Tx, ids: string[]): Promise<void> {
  const spellingOf = new Map(
    (await findClaims(tx, { review_id: { $in: ids } })).map(({ _id, review_id }) => [review_id, _id]),
  );
  const lists = new Set(await tx.store.sources.distinct('_id', { target: 'entities' }, { session: tx.session }));
  await editRows(tx, 'review_queue', ids, (review) => {
    const spelling = spellingOf.get(review._id);
    const stands_alone = !spelling || lists.has(review.source_id ?? '') || incomingOf(review).article !== undefined;
    const isOver = review.resolved_by === SYSTEM;
    const lookup = { spellings: spelling ? [spelling] : undefined, stands_alone: stands_alone || undefined };
    return isOver || review.lookup ? review : { ...review, lookup };
  });
  const pending = [...(await readRows(tx, 'review_queue', ids)).values()].filter(({ status }) => status === 'pending');
  await refreshQuestions(tx, pending);
  await settleWaiting(tx, idsOf(pending), () => true);
  const unfinished = await tx.store.review_queue.distinct(
    '_id',
    { _id: { $in: ids }, unfinished: true },
    { session: tx.session },
  );
  await markOutdated(tx, unfinished);
}

/** The migration may be running for the second time. */
function unlessGone(error: MongoServerError): void {
  if (error.codeName !== 'NamespaceNotFound' && error.codeName !== 'IndexNotFound') throw error;
}

export async function migrateCatalogue(store: Store): Promise<void> {
  await markHandEdits(store);
  // The other targets' indexes may have to wait for their own migrations.
  const collections = withOnly(store.collections, [
    'entities',
    'items',
    'offers',
    'review_queue',
    'jobs',
  ]) as Collections;
  await ensureIndexes({ ...store, collections });
  const onlyIds = { projection: { _id: 1 } };
  await inBatches(store, store.entities.find({}, onlyIds), migrateRows);
  await inBatches(store, store.items.find({}, onlyIds), migrateRows);
  await inBatches(
    store,
    store.review_queue.find({ conflict_type: { $in: [...NAME_CONFLICTS] } }, onlyIds),
    migrateReviews,
  );
  await store.db.collection('names').drop().catch(unlessGone);
  await store.review_queue.dropIndex('status_1_created_at_-1__id_-1').catch(unlessGone);
}

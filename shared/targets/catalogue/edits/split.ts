import { failure } from '../../../base/errors.ts';
import { IN_ONE_TRIP, readRows } from '../../../store/rows.ts';
import { addName } from '../decisions/decide.ts';
import { planSplit, split } from '../decisions/split.ts';
import { type Group, groupOf, rootsOf } from '../derive/groups.ts';
import { entitiesIn, releasesOf } from '../derive/links.ts';
import { keyOfName } from '../facts/mentions.ts';
import { displayName, type NewName } from '../names/rows.ts';
import { NAME_FIELDS } from '../rows.ts';
import type { StoredCatalogue } from '../store/catalogue.ts';
import { offersRestingOn, relinkLater } from '../store/relink.ts';
import { getName, getSameKind } from './known.ts';
import type { ManualChange } from './record.ts';

export interface SplitRequest {
  id: string;
  offerIds: string[];
  /** What the new row is called, or else the stored row that the offers move to. */
  name?: string | undefined;
  into?: string | undefined;
  /** The stored rows of that name which the person has seen and found different. */
  despite?: string[] | undefined;
}

const TEXT = Object.fromEntries([...NAME_FIELDS, 'first_id', 'among_namesakes'].map((field) => [field, 1]));

/** A second "Queen Latifah" is made only if the person knows of the first. */
async function refuseStoredName(
  catalogue: StoredCatalogue,
  name: NewName,
  { id, despite = [] }: SplitRequest,
): Promise<void> {
  const namesakes = await catalogue.loadNamesakes(name.kind, keyOfName(name));
  const ids = namesakes.filter((other) => other !== id && !despite.includes(other));
  if (ids.length > 0) throw failure('split_name_is_stored', { name: displayName(name), ids });
}

/** Parts offers from a row, into a new one or a stored one. */
export async function splitOffers(
  catalogue: StoredCatalogue,
  asked: SplitRequest,
  review_id: string,
): Promise<ManualChange> {
  const { facts, tx } = catalogue;
  const other = await getName(catalogue, asked.id);
  const ids = catalogue.idsRead(other.kind);
  const resting = { ...offersRestingOn(ids), _id: { $nin: asked.offerIds } };
  const found = await readRows(tx, 'offers', asked.offerIds);
  const missing = asked.offerIds.find((id) => !found.has(id));
  if (missing !== undefined) throw failure('no_such_offer', { id: missing });
  const offers = [...found.values()];
  const others = await tx.store.offers
    .find(resting, { session: tx.session, batchSize: IN_ONE_TRIP, projection: TEXT })
    .toArray();
  const all = [...offers, ...others];
  await catalogue.loadKeys(all.flatMap(entitiesIn));
  await catalogue.loadKeys(all.flatMap((offer) => releasesOf(facts, offer)));

  const stored = asked.into === undefined ? undefined : await getSameKind(catalogue, asked.into, other);
  const plan = planSplit(facts, groupOf(facts, asked.id) as Group, offers, others, asked.name);
  if (!stored && plan.takesAll) throw failure('all_offers_parted', { name: displayName(other) });
  if (!stored) await refuseStoredName(catalogue, plan.name, asked);
  const id = stored?.id ?? addName(facts, catalogue.shown, plan.name, { review_id });
  split(facts, plan, id, review_id);
  await relinkLater(tx, review_id, { ids: [...ids, id] });
  const name = stored ?? { ...plan.name, artist_ids: plan.name.artist_ids && rootsOf(facts, plan.name.artist_ids) };
  return { kind: 'split', name, model_pk: id, other };
}

import * as z from 'zod';
import type { Store } from '../../../shared/model/store.ts';
import { getOffer } from '../../../shared/targets/catalogue/edits/offers.ts';
import { ENTITY_KINDS, type HistoryRow, type OfferRow } from '../../../shared/targets/catalogue/rows.ts';
import type { Converter, Listed } from './prices.ts';
import { converterTo, IN_CURRENCY } from './prices.ts';
import { route, type WithId, withId } from './route.ts';
import { listRoute } from './search.ts';

const HISTORY_SHOWN = 2000;

type History = (WithId<HistoryRow> & Listed)[];

export interface OfferDetail extends WithId<OfferRow>, Listed {
  history: History;
}

/** The latest that fit, from the oldest on. */
async function historyOf(store: Store, offerIds: string[], convert: Converter): Promise<History> {
  const options = { sort: { at: -1 as const }, limit: HISTORY_SHOWN };
  const latest = await store.offer_history.find({ offer_id: { $in: offerIds } }, options).toArray();
  return latest.reverse().map(withId).map(convert);
}

export const browseRoutes = [
  listRoute('documents'),
  listRoute('offers'),
  listRoute('items'),
  listRoute('entities', { kind: z.enum(ENTITY_KINDS).default('artist') }),
  route('GET /offers/:id', {
    summary: 'One offer, with its history from the oldest on',
    query: IN_CURRENCY,
    async handle({ services: { store }, id, query }): Promise<OfferDetail> {
      const convert = await converterTo(store, query.currency);
      return { ...convert(withId(await getOffer({ store }, id))), history: await historyOf(store, [id], convert) };
    },
  }),
  route('GET /items/:id/history', {
    summary: "The history of all of a release's offers, from the oldest on",
    query: IN_CURRENCY,
    async handle({ services: { store }, id, query }): Promise<{ items: History }> {
      const offerIds = await store.offers.distinct('_id', { item_id: id });
      return { items: await historyOf(store, offerIds, await converterTo(store, query.currency)) };
    },
  }),
];

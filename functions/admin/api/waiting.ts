import { failure } from '../../../shared/base/errors.ts';
import { groupBy } from '../../../shared/base/lists.ts';
import { cheaperFirst } from '../../../shared/search/cheapest.ts';
import { Money } from '../../../shared/search/money.ts';
import { readRates } from '../../../shared/search/rates.ts';
import { getOffer } from '../../../shared/targets/catalogue/edits/offers.ts';
import { offersWaitingFor, pendingQuestions } from '../../../shared/targets/catalogue/offers/waiting.ts';
import { converterTo, IN_CURRENCY } from './prices.ts';
import { route, withId } from './route.ts';

const WAITING_SHOWN = 200;

export const waitingRoutes = [
  route('GET /items/:id/waiting', {
    summary: 'The offers that may be of this release, each with the review_id that it waits on',
    query: IN_CURRENCY,
    async handle({ services: { store }, id, query }) {
      const release = await store.items.findOne({ _id: id });
      if (!release) throw failure('no_such_name', { id });
      const offers = await offersWaitingFor({ store }, release);
      const counts = new Map(
        [...groupBy(offers, ({ currency }) => currency)].map(([code, { length }]) => [code, length]),
      );
      const money = Money.toCompare(counts, await readRates(store));

      offers.sort((a, b) => Number(b.available) - Number(a.available) || cheaperFirst(a, b, money));
      return {
        items: offers
          .slice(0, WAITING_SHOWN)
          .map(withId)
          .map(await converterTo(store, query.currency)),
      };
    },
  }),
  route('GET /offers/:id/reviews', {
    summary: "The pending reviews that an offer's links wait on",
    async handle({ services: { store }, id }) {
      const { review_ids } = await getOffer({ store }, id);
      return { items: (await pendingQuestions({ store }, review_ids)).map(withId) };
    },
  }),
];

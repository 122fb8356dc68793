import * as z from 'zod';
import { failure, problemOf } from '../../../shared/base/errors.ts';
import { SECOND } from '../../../shared/base/limits.ts';
import type { AdminServices } from '../../../shared/model/services.ts';
import {
  namesToTidy,
  type Tidied,
  type Tidying,
  tidyNames,
  whyNotRemovable,
} from '../../../shared/targets/catalogue/edits/tidy.ts';
import { findLookalikes, type Lookalike } from '../../../shared/targets/catalogue/names/duplicates.ts';
import { MAX_NAME_LENGTH, nameKey } from '../../../shared/targets/catalogue/names/key.ts';
import { knownName, readNames } from '../../../shared/targets/catalogue/names/rows.ts';
import { suggestNames } from '../../../shared/targets/catalogue/names/suggest.ts';
import { usageOf } from '../../../shared/targets/catalogue/names/usage.ts';
import { ENTITY_KINDS } from '../../../shared/targets/catalogue/rows.ts';
import { offersRestingOn } from '../../../shared/targets/catalogue/store/relink.ts';
import { cleanText } from '../../../shared/values/text.ts';
import { type Accepted, nowOrLater, type Postponed, withJobsDone } from './jobs.ts';
import { type Page, pageOf, paging, route, shortText, withId } from './route.ts';

const TIME_TO_COMPARE = 5 * SECOND;
const PAIRS_IN_A_PAGE = 50;

const kind = z.enum([...ENTITY_KINDS, 'item']).default('artist');
/** An imported offer's id holds its source's. */
const offerId = z.string().max(300);

/** The change stands once it is stored, and the offers that it bears on follow. */
export async function relinked<Result extends { id?: string | undefined; review_id?: string | undefined }>(
  services: AdminServices,
  change: Promise<Result>,
): Promise<Result & Accepted> {
  const result = await change;
  return withJobsDone(services, [result.review_id ?? (result.id as string)], () => result);
}

function tidy(services: AdminServices, asked: Tidying, by: string): Promise<(Tidied & Accepted) | Postponed> {
  return nowOrLater(services, namesToTidy(asked, by), () => relinked(services, tidyNames(services.store, asked, by)));
}

export const tidyRoutes = [
  route('GET /names', {
    summary: 'The few names or releases of a kind that best fit what has been typed so far',
    query: z.strictObject({ kind, text: shortText.min(1) }),
    handle: async ({ services, query }) => ({ items: await suggestNames(services.store, query.kind, query.text) }),
  }),
  route('GET /names/duplicates', {
    summary: 'List the stored names or releases that look alike; a page may be empty and still have a next',
    query: z.strictObject({ kind, cursor: shortText.optional() }),
    async handle({ services: { store }, query }): Promise<Page<Lookalike>> {
      const deadline = Date.now() + TIME_TO_COMPARE;
      const page = await findLookalikes(store, query.kind, query.cursor);
      while (page.next && page.items.length < PAIRS_IN_A_PAGE && Date.now() < deadline) {
        const { items, next } = await findLookalikes(store, query.kind, page.next);
        Object.assign(page, { items: [...page.items, ...items], next });
      }
      return page;
    },
  }),
  route('POST /names/merge', {
    summary: 'Join two stored names or releases; undoing the review_id parts them again',
    body: z.strictObject({ from: shortText, into: shortText }),
    handle: ({ services, user, body }) => tidy(services, { action: 'merge', id: body.from, into: body.into }, user),
  }),
  route('POST /names/apart', {
    summary: 'Say that two names or releases are different, so that they are not offered as duplicates again',
    body: z.strictObject({ ids: z.array(shortText).length(2) }),
    handle({ services, user, body }) {
      const [id = '', other = ''] = body.ids;
      return tidy(services, { action: 'apart', id, other }, user);
    },
  }),
  route('GET /names/:id/usage', {
    summary: 'What rests on a name or release: its offers, releases and sellers, and why it cannot be removed, if so',
    async handle({ services: { store }, id }) {
      const [row] = await readNames({ store }, [id]);
      if (!row) throw failure('no_such_name', { id });
      const refusal = await whyNotRemovable({ store }, knownName(row));
      return { ...(await usageOf(store, row)), removal_refusal: refusal ? problemOf(refusal) : null };
    },
  }),
  route('GET /names/:id/offers', {
    summary: 'The offers that link to a name or release',
    query: z.strictObject(paging),
    handle: ({ services: { store }, id, query }) =>
      pageOf(
        store.offers
          .find(offersRestingOn([id]))
          .sort({ title: 1, _id: 1 })
          .map(withId),
        query,
      ),
  }),
  route('POST /names/:id/split', {
    summary:
      'Part some of its offers into a new name or release, or move them to a stored one; 409 if the new name is stored',
    body: z.strictObject({
      offer_ids: z.array(offerId).min(1).max(1000),
      name: z.string().max(MAX_NAME_LENGTH).overwrite(cleanText).refine(nameKey, 'must not be empty').optional(),
      into: shortText.optional().describe('The stored name or release to move them to, in place of a new one'),
      despite: z
        .array(shortText)
        .max(50)
        .optional()
        .describe('The stored rows of that name that a person has found different'),
    }),
    status: 201,
    handle: ({ services, user, id, body: { offer_ids: offerIds, ...to } }) =>
      tidy(services, { action: 'split', id, offerIds, ...to }, user),
  }),
  route('DELETE /names/:id', {
    summary: 'Remove a name or release that nothing links to; 409 if something does',
    handle: ({ services, user, id }) => tidy(services, { action: 'remove', id }, user),
  }),
];

import * as z from 'zod';
import { addPastPrice, correctPastPrice, deletePastPrice } from '../../../shared/targets/catalogue/edits/history.ts';
import { duplicatesOf, editName, enterName } from '../../../shared/targets/catalogue/edits/names.ts';
import { addOffer, deleteOffer, editOffer, offerDuplicates } from '../../../shared/targets/catalogue/edits/offers.ts';
import { distinctNames, MAX_NAME_LENGTH, nameKey } from '../../../shared/targets/catalogue/names/key.ts';
import type { NewName } from '../../../shared/targets/catalogue/names/rows.ts';
import { barcodeOf } from '../../../shared/targets/catalogue/offers/codes.ts';
import { ENTITY_KINDS } from '../../../shared/targets/catalogue/rows.ts';
import { parseCurrency } from '../../../shared/values/currency.ts';
import { isWebAddress } from '../../../shared/values/link.ts';
import { MAX_QUANTITY } from '../../../shared/values/quantity.ts';
import { cleanText } from '../../../shared/values/text.ts';
import { relinked } from './names.ts';
import { instant, route, shortText, withId } from './route.ts';

const line = z.string().max(MAX_NAME_LENGTH).overwrite(cleanText);
const name = line.refine((text) => nameKey(text) !== '', 'must not be empty');
const optionalLine = line.nullish().transform((text) => text || null);
const names = z.array(line).max(500).overwrite(distinctNames).default([]);
const ids = z.array(shortText).max(50).default([]);
const picture = z.string().max(2000).refine(isWebAddress, 'must be an http(s) address').nullable();
const price = z.number().min(0);
const currency = optionalLine
  .refine((text) => !text || parseCurrency(text), 'is not a currency code')
  .transform((text) => (text && parseCurrency(text)) || null);

const article = z
  .strictObject({
    slug: z
      .string()
      .max(100)
      .regex(/^[\p{Ll}\p{Lo}\p{N}-]*$/u, 'may hold small letters, digits and hyphens'),
    text: z.string().max(100_000),
    seo_title: line,
    seo_description: line,
    image_url: picture,
  })
  .partial()
  .default({});

const editing = {
  despite: ids.describe('When editing: the duplicates that a person has seen and found different'),
  keep_old_name: z
    .boolean()
    .default(true)
    .describe('When renaming: the old name stays as a synonym, and goes on linking here'),
};
const WAS = 'When editing: the values that the person started from. Only what differs from them is written';
const entity = z.strictObject({ kind: z.enum(ENTITY_KINDS), name, synonyms: names, article });
const item = z.strictObject({ title: name, synonyms: names, artist_ids: ids, style_ids: ids, article });
const offer = z.strictObject({
  seller: name,
  artist: optionalLine,
  title: name,
  label: optionalLine,
  styles: names,
  format: optionalLine,
  condition: optionalLine,
  barcode: optionalLine.transform((text) => text && barcodeOf(text)),
  catalog_number: optionalLine,
  image_url: picture.optional().describe('The cover. If absent, it stays as it is'),
  price: price.nullable().default(null),
  currency,
  quantity: z.number().min(0).nullable().default(1),
});
/** A list may count in halves, and an edit of its price sends that quantity back. */
function hasWholeQuantity({
  quantity,
  was,
}: {
  quantity: number | null;
  was?: { quantity: number | null } | undefined;
}): boolean {
  return quantity === null || quantity === was?.quantity || (Number.isInteger(quantity) && quantity <= MAX_QUANTITY);
}
const WHOLE = { path: ['quantity'], error: 'must be a whole number below a billion' };

const seenTwins = z
  .array(shortText)
  .max(50)
  .optional()
  .describe("The seller's like offers that a person has seen; 409 if there is another");

const pastPrice = z.strictObject({
  price,
  currency,
  at: instant
    .refine((at) => at <= new Date(), 'must be in the past')
    .refine((at) => at.getUTCFullYear() >= 1900, 'must be in 1900 or later'),
});
const except = z.strictObject({ except: shortText.optional().describe('The id of the row being edited') });

function nameRoutes<Path extends `/${string}`, Shape extends z.ZodRawShape>(
  path: Path,
  noun: string,
  values: z.ZodObject<Shape>,
  toName: (values: z.output<z.ZodObject<Shape>>) => NewName,
) {
  type Values = z.output<typeof values>;
  type Typed = z.input<typeof values>;
  type Sent<Own> = Own & { was?: Own };
  type Editing = z.ZodObject<typeof editing>;
  // Zod cannot work out the type of an extended shape that is not known yet.
  const sent = values.extend({ ...editing, was: values.optional().describe(WAS) }) as unknown as z.ZodType<
    Sent<Values> & z.output<Editing>,
    Sent<Typed> & z.input<Editing>
  >;
  const body = sent.transform(({ was, despite, keep_old_name, ...typed }) => ({
    name: toName(typed as Values),
    options: { despite, was: was && toName(was), keepsOldName: keep_old_name },
  }));
  return [
    route(`POST ${path}/duplicates`, {
      summary: `What ${noun} would conflict with; saves nothing`,
      query: except,
      body,
      handle: async ({ services: { store }, query, body }) => ({
        items: await duplicatesOf({ store }, body.name, query.except),
      }),
    }),
    route(`POST ${path}`, {
      summary: `Add ${noun}: gives its id or, if it has duplicates, the review_id that it waits in`,
      body,
      status: 201,
      handle: ({ services, body }) => relinked(services, enterName(services.store, body.name)),
    }),
    route(`PUT ${path}/:id`, {
      summary: `Edit ${noun}; 409 if that makes it a duplicate`,
      body,
      handle: ({ services, id, body: { name, options } }) =>
        relinked(
          services,
          editName(services.store, id, name, options).then(() => ({ id })),
        ),
    }),
  ];
}

export const entryRoutes = [
  ...nameRoutes('/entities', 'an entity', entity, (fields) => fields),
  ...nameRoutes('/items', 'a release', item, ({ title, ...fields }) => ({
    kind: 'item',
    name: title,
    ...fields,
  })),
  route('POST /offers/duplicates', {
    summary: 'What an offer would conflict with; saves nothing',
    query: except,
    body: offer,
    async handle({ services, query, body }) {
      const duplicates = await offerDuplicates({ store: services.store }, body, query.except);
      return { names: duplicates.names, offers: duplicates.offers.map(withId) };
    },
  }),
  route('POST /offers', {
    summary: 'Add an offer; an exact repeat gives the one that is stored',
    body: offer.extend({ despite: seenTwins }).refine(hasWholeQuantity, WHOLE),
    status: 201,
    handle: async ({ services, body: { despite, ...typed } }) => withId(await addOffer(services.store, typed, despite)),
  }),
  route('PUT /offers/:id', {
    summary: 'Edit an offer',
    body: offer.extend({ was: offer.optional().describe(WAS), despite: seenTwins }).refine(hasWholeQuantity, WHOLE),
    handle: async ({ services, id, body: { was, despite, ...typed } }) =>
      withId(await editOffer(services.store, id, typed, was, despite)),
  }),
  route('DELETE /offers/:id', {
    summary: 'Delete a typed-in offer with its history',
    handle: ({ services, id }) => deleteOffer(services.store, id).then(() => ({ id })),
  }),
  route('POST /offers/:id/history', {
    summary: "Add a past price to an offer's history",
    body: pastPrice,
    status: 201,
    handle: async ({ services, id, body }) => ({ id, history_id: await addPastPrice(services.store, id, body) }),
  }),
  route('PUT /history/:id', {
    summary: "Correct a price in an offer's history",
    body: pastPrice,
    handle: ({ services, id, body }) => correctPastPrice(services.store, id, body).then(() => ({ id })),
  }),
  route('DELETE /history/:id', {
    summary: "Delete a price from an offer's history",
    handle: ({ services, id }) => deletePastPrice(services.store, id).then(() => ({ id })),
  }),
];

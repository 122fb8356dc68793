import { type AggregateOptions, type AggregationCursor, type Document, MinKey } from 'mongodb';
import { onlyFields, rowsOf } from './any-rows.ts';
import { allOf } from './conditions.ts';
import { isKeptBeside, isPriceField } from './declared.ts';
import type { FieldFilters } from './filters.ts';
import type { OwnIndex } from './indexes.ts';
import type { Order } from './order.ts';
import { placesOf } from './paths.ts';
import type { Scope, Search } from './search.ts';
import { termsOf } from './stored-terms.ts';

/** The buffers of larger answers take some 100 MB, which a feed of a large catalogue does not have to spare. */
const ROWS_IN_AN_ANSWER = 10_000;

/** Whether the filter is on a value that is only there once a row's prices have been converted. */
export function needsConversion({ searchable, money }: Scope, { field }: FieldFilters): boolean {
  return money?.converts === true && isPriceField(searchable, field);
}

/** Whether MongoDB can pick an index that starts with a filtered field. */
export function isNarrowedByIndex({ scope, indexes, filters }: Search): boolean {
  const filtered = filters
    .filter((own) => !needsConversion(scope, own))
    .map(({ field }) => (isKeptBeside(scope.searchable, field) ? '_id' : field));
  return [...Object.keys(scope.within), ...filtered].some((field) => indexes.leading.includes(field));
}

export interface FindOptions extends AggregateOptions {
  /** An order that the hinted index gives. It must come before prices are converted, or MongoDB would sort by itself. */
  indexOrder?: Order;
  /** The only fields to keep. If an index has them all, MongoDB reads no row. */
  only?: string[];
}

/** MongoDB would look for converted fields in the stored rows, unless one stage both makes them and leaves out the rest. */
function shapingStages({ money, searchable: { prices } }: Scope, only: string[] | undefined): Document[] {
  const converted = prices && money?.expressions(prices);
  if (!only) return converted ? [{ $set: converted }] : [];
  // MongoDB refuses to project a field together with a path into it.
  const places = only
    .flatMap(placesOf)
    .filter((place, _at, all) => !all.some((other) => place.startsWith(`${other}.`)));
  return [{ $project: { ...onlyFields(places), ...converted } }];
}

/** MongoDB filters within an index only if there is a condition on its first field. Otherwise it reads every row. */
function matchingEveryKey({ key }: OwnIndex): Document {
  const [first = '_id'] = key.keys();
  return { $match: { [first]: { $gte: new MinKey() } } };
}

/**
 * Runs `stages` over the rows that have the text and pass the filters, with their prices converted. With a text, they have
 * `_score` and `_length`. It does not pick the `best` of them.
 */
export function aggregateFound<Result extends Document>(
  search: Search,
  ownStages: Document[],
  { indexOrder, only, ...given }: FindOptions = {},
): AggregationCursor<Result> {
  const { scope, text, always, filters, maxTimeMS } = search;
  const { store, collection, searchable } = scope;
  const options = { maxTimeMS, batchSize: ROWS_IN_AN_ANSWER, ...given };
  const conditions = (afterConversion: boolean): Document[] =>
    filters.filter((own) => needsConversion(scope, own) === afterConversion).map(({ condition }) => condition);
  const matching = { $match: allOf([...always, ...conditions(false)]) };
  const onConverted = conditions(true);
  const stages = [
    ...(indexOrder ? [{ $sort: indexOrder }] : []),
    ...shapingStages(scope, only),
    ...(onConverted.length > 0 ? [{ $match: allOf(onConverted) }] : []),
    ...ownStages,
  ];
  if (!text) {
    const rows = rowsOf(store, collection);
    if (isNarrowedByIndex(search) || options.hint) return rows.aggregate([matching, ...stages], options);
    // Without a hint, MongoDB would scan the collection.
    const { listing } = search.indexes;
    const everyKey = searchable.covered ? [matchingEveryKey(listing)] : [];
    return rows.aggregate([...everyKey, matching, ...stages], { ...options, hint: listing.name });
  }
  const rank = { _score: text.score, _length: '$_search.length' };
  const found = searchable.holdsTerms
    ? [matching, { $set: rank }]
    : [
        { $project: rank },
        { $lookup: { from: collection, localField: '_id', foreignField: '_id', as: 'row' } },
        { $unwind: '$row' },
        { $replaceWith: { $mergeObjects: ['$row', { _score: '$_score', _length: '$_length' }] } },
        matching,
      ];
  const pipeline = [{ $match: text.condition }, ...found, ...stages];
  return termsOf(store, collection).aggregate(pipeline, { hint: text.hint, ...options });
}

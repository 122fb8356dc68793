import type { Document } from 'mongodb';
import type { Searchable } from '../model/store.ts';
import { aggregateFound } from './aggregate.ts';
import { groupExpression } from './cheapest.ts';
import { alsoInFor, isKeptBeside, namingLink } from './declared.ts';
import { containing } from './filters.ts';
import { valueExpression } from './paths.ts';
import { groupingOf, type Search } from './search.ts';

const MOST_GROUPS_OF_A_FIELD = 10_000;

/** The rows that have one stored value of a field. */
export interface ValueGroup {
  value: unknown;
  /** For a field that shows stored names: what the rows link to. `value` is then their own text, or whole list. */
  ids?: unknown;
  isInList?: boolean;
  count: number;
}

/** An expression for the groups that a row is in. */
function groupsOfRow(searchable: Searchable, field: string, position: number): Document {
  const link = namingLink(searchable, field);
  if (link) return [{ position, value: `$${field}`, ids: `$${link.field}` }];
  if (searchable.keptBeside?.isStock && isKeptBeside(searchable, field))
    return field === 'available' ? [{ position, value: { $in: [true, '$_beside.available'] } }] : [];
  const alsoIn = alsoInFor(searchable, field);
  const listOf = (value: unknown): Document => ({ $cond: [{ $isArray: value }, value, [value]] });
  const own = isKeptBeside(searchable, field)
    ? { $reduce: { input: `$_beside.${field}`, initialValue: [], in: { $concatArrays: ['$$value', '$$this'] } } }
    : valueExpression(field);
  const stored = alsoIn ? { $concatArrays: [listOf(own), listOf({ $ifNull: [`$${alsoIn}`, []] })] } : own;
  // A value that a row lists twice still counts it once.
  const values = { $setUnion: listOf(stored) };
  return { $map: { input: values, in: { position, value: '$$this', isInList: { $isArray: stored } } } };
}

/** Counts the values of several fields in one pass. Its few stages stay the same for any number, as Atlas limits them. */
export async function countGroups(
  search: Search,
  fields: string[],
  having?: string,
): Promise<Map<string, ValueGroup[]>> {
  const { searchable } = search.scope;
  const { keptBeside } = searchable;
  const lookups =
    keptBeside && fields.some((field) => isKeptBeside(searchable, field))
      ? [{ $lookup: { from: keptBeside.collection, localField: '_id', foreignField: keptBeside.by, as: '_beside' } }]
      : [];
  const asText = { $convert: { input: '$_id.value', to: 'string', onError: '' } };
  const narrowing =
    having && !fields.some((field) => namingLink(searchable, field))
      ? [
          {
            $match: {
              $expr: { $regexMatch: { input: asText, regex: { $literal: containing(having).source }, options: 'i' } },
            },
          },
        ]
      : [];
  const commonest = {
    n: MOST_GROUPS_OF_A_FIELD,
    sortBy: { count: -1, '_id.value': 1 },
    output: { $mergeObjects: ['$_id', { count: '$count' }] },
  };
  const grouping = groupingOf(search.scope);
  // Offers that compete count once for each value that they have.
  const oncePerRivals = grouping
    ? [{ $group: { _id: { group: '$group', rivals: '$rivals' } } }, { $replaceWith: '$_id' }]
    : [];
  const group = { $concatArrays: fields.map((field, at) => groupsOfRow(searchable, field, at)) };
  const counted = await aggregateFound<{ _id: number; groups: ValueGroup[] }>(search, [
    ...lookups,
    { $project: { group, ...(grouping && { rivals: groupExpression(grouping) }) } },
    { $unwind: '$group' },
    ...oncePerRivals,
    { $group: { _id: '$group', count: { $sum: 1 } } },
    ...narrowing,
    { $group: { _id: '$_id.position', groups: { $topN: commonest } } },
  ]).toArray();
  return new Map(counted.map(({ _id, groups }) => [fields[_id] ?? '', groups]));
}

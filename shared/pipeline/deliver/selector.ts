import type { AnyRow } from '../../model/change.ts';
import { type Destination, isAlert } from '../../model/destination.ts';
import type { Selection } from '../../model/selection.ts';
import type { Store } from '../../model/store.ts';
import { findRows } from '../../search/find.ts';
import { Matcher } from '../../search/match.ts';
import { candidatesOf } from '../../search/related.ts';
import { prepareSearch, type Scope } from '../../search/search.ts';
import { scopeOf } from '../../targets/scope.ts';

function fieldOf(filter: string): string | undefined {
  return filter.split(/[<>=~]/)[0]?.trim();
}

export function isSelective({ text, best, filters = [] }: Selection): boolean {
  return Boolean(text || best) || filters.length > 0;
}

/** A destination's own selection, and what its collection adds to an alert's. */
function selectionOf({ collections }: Pick<Store, 'collections'>, destination: Destination): Selection {
  const { text, filters = [], currency, best, collection } = destination;
  const usual = isAlert(destination) ? collections[collection]?.alerts?.usualFilter : undefined;
  const isOverridden = !usual || filters.map(fieldOf).includes(fieldOf(usual));
  return { text, currency, best, filters: isOverridden ? filters : [...filters, usual] };
}

/** Tells which rows a destination wants, and under which of its `searches`. */
export class Selector {
  readonly selection: Selection;
  /** The selection comes first, and then each search. */
  private readonly matcher: Matcher;
  private readonly hasSearches: boolean;

  /** Throws if a text or a filter cannot be used. */
  constructor(
    readonly scope: Scope,
    destination: Destination,
  ) {
    const searches = Object.values(destination.searches ?? {}).map((text) => ({ text }));
    this.selection = selectionOf(scope.store, destination);
    this.matcher = new Matcher(scope, [this.selection, ...searches]);
    this.hasSearches = searches.length > 0;
  }

  static async of(store: Store, destination: Destination): Promise<Selector> {
    const { collection, source, timezone, currency, best, compute } = destination;
    const scope = await scopeOf(store, collection, source, timezone);
    if (!currency && !best && !compute) return new Selector(scope, destination);
    return new Selector((await prepareSearch(scope, { currency, best, compute })).scope, destination);
  }

  /**
   * The rows that the destination wants, each with the positions of the searches that it is under, or with 0 if there are
   * no searches. With `best`, these are the rows that may compete.
   */
  async wantedAmong(rows: AnyRow[]): Promise<Map<AnyRow, number[]>> {
    const { money, best, searchable } = this.scope;
    const { prices } = searchable;
    const converted = money && prices ? rows.map((row) => ({ ...row, ...money.convert(row, prices) })) : rows;
    const candidates = await candidatesOf(this.scope, converted, this.matcher.hasText);
    const wanted = new Map<AnyRow, number[]>();
    for (const [place, candidate] of candidates.entries()) {
      const [first, ...searches] = this.matcher.matching(candidate);
      if (first !== 0 || (best && !candidate.row.available)) continue;
      const sections = this.hasSearches ? searches.map((position) => position - 1) : [0];
      if (sections.length > 0) wanted.set(rows[place] as AnyRow, sections);
    }
    return wanted;
  }

  /** Some of the stored rows that are in the selection, as a search gives them. */
  async sample(count: number, maxTimeMS?: number): Promise<AnyRow[]> {
    const patience = { maxTimeMS, deadline: Date.now() + (maxTimeMS ?? Infinity) };
    return findRows(await prepareSearch(this.scope, { ...this.selection, isExact: true }, patience), 0, count);
  }
}

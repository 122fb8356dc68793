import type { Binary, Filter } from 'mongodb';
import { without } from '../../base/compare.ts';
import { lookUp } from '../../base/errors.ts';
import { groupBy } from '../../base/lists.ts';
import type { AnyRow, ChangeLogRow, LoggedChange } from '../../model/change.ts';
import type { RunRow } from '../../model/rows/run.ts';
import type { Store } from '../../model/store.ts';
import { isRealChange, unpackChanges } from '../../store/change-log.ts';
import { type DiffRow, diffRow } from '../../store/diff.ts';
import { readAnyRows } from '../../store/rows.ts';
import { describeTarget } from '../../targets/lookup.ts';
import { getSource } from '../sources/registry.ts';

interface Placed extends LoggedChange {
  at: Date;
  logRow: string;
}

/** The changes to one collection that the matching log rows hold and that are wanted, from the earliest on. */
async function loggedChanges(
  store: Store,
  collection: string,
  logRows: Filter<ChangeLogRow>,
  isWanted: (change: LoggedChange) => boolean,
): Promise<Placed[]> {
  const changes: Placed[] = [];
  for await (const row of store.changes.find({ ...logRows, collections: collection }, { sort: { at: 1, _id: 1 } }))
    for (const change of unpackChanges(row.changes))
      if (change.collection === collection && isWanted(change))
        changes.push({ ...change, at: row.at, logRow: String(row._id) });
  return changes;
}

/** The row as it was before a change, given the row as it was after. */
function rewind(row: AnyRow | null, { before, after }: LoggedChange): AnyRow | null {
  if (!before || !after) return before ?? null;
  return { ...without(row ?? {}, Object.keys(after)), ...before };
}

export interface Diff {
  columns: string[];
  count: number;
  rows(from: number, count: number): Promise<DiffRow[]>;
  all(): AsyncIterable<DiffRow> | Iterable<DiffRow>;
}

/** The rows of a diff that is stored whole, as those of a dry run and of a held run are. */
export function unpackDiff(packed: Binary, only?: LoggedChange['change']): DiffRow[] {
  return unpackChanges<DiffRow>(packed).filter(({ change }) => change === (only ?? change));
}

/** What a run changed or, while it is held, the first of the changes that approving it would make. */
export async function diffOf(store: Store, run: RunRow, only?: LoggedChange['change']): Promise<Diff> {
  if (run.status !== 'held') return RunDiff.of(store, run, only);
  const holder = (await store.review_queue.findOne({ _id: run.review_id ?? '' }))?.run_id ?? run._id;
  const options = { sort: { number: 1 as const }, projection: { diff: 1 } };
  const chunks = await store.held_chunks.find({ run_id: holder, diff: { $exists: true } }, options).toArray();
  const rows = chunks.flatMap(({ diff }) => (diff ? unpackDiff(diff, only) : []));
  return {
    columns: describeTarget(run.target ?? '').columns,
    count: rows.length,
    rows: async (from, count) => rows.slice(from, from + count),
    all: () => rows,
  };
}

/** What a run changed in its target's rows. The log has only the changed fields; the rest is rewound from today's rows. */
export class RunDiff implements Diff {
  private constructor(
    private readonly store: Store,
    private readonly collection: string,
    readonly columns: string[],
    private readonly changes: Placed[],
  ) {}

  static async of(store: Store, run: RunRow, only?: LoggedChange['change']): Promise<RunDiff> {
    const { collection, columns } = describeTarget(run.target ?? (await getSource(store, run.source_id)).target);
    const description = lookUp(store.collections, collection, 'collection');
    const isWanted = (one: LoggedChange): boolean =>
      one.change === (only ?? one.change) && isRealChange(one, description);
    const changes = await loggedChanges(store, collection, { run_id: run._id, kind: { $ne: 'undo' } }, isWanted);
    return new RunDiff(store, collection, columns, changes);
  }

  get count(): number {
    return this.changes.length;
  }

  async rows(from: number, count: number): Promise<DiffRow[]> {
    const { store, collection } = this;
    const page = this.changes.slice(from, from + count);
    const [first] = page;
    if (!first) return [];
    const ids = new Set(page.map(({ id }) => String(id)));
    const now = await readAnyRows(
      { store },
      collection,
      page.map(({ id }) => id),
    );
    const isRewrite = ({ id, before }: LoggedChange): boolean => Boolean(before) && ids.has(String(id));
    const since = await loggedChanges(store, collection, { at: { $gte: first.at }, rewrites: true }, isRewrite);
    const rewrites = groupBy(since, ({ id }) => String(id));

    return page.map((change) => {
      const id = String(change.id);
      const later = (rewrites.get(id) ?? []).filter(
        ({ at, logRow }) => at > change.at || (Number(at) === Number(change.at) && logRow > change.logRow),
      );
      const rewound = later.reduceRight(rewind, now.get(id) ?? null);
      const wasDeleted = change.before && !change.after;
      // Another program's writes are not in the log, and must not pass for the run's.
      const after = wasDeleted ? null : { _id: change.id, ...rewound, ...change.after };
      return diffRow({ before: rewind(after, change), after }, lookUp(store.collections, collection, 'collection'));
    });
  }

  async *all(): AsyncGenerator<DiffRow> {
    for (let from = 0; from < this.count; from += 5000) yield* await this.rows(from, 5000);
  }
}

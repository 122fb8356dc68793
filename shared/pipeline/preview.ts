import type { TableLayout } from '../formats/types.ts';
import type { RawRecord } from '../records/raw.ts';
import type { ReadServices } from '../services.ts';
import type { Source } from '../sources/schema.ts';
import type { Warn } from '../warnings.ts';
import { normaliseRecord } from './normalise-record.ts';
import { type Reading, readSource } from './read-source.ts';

export interface FoundTable extends TableLayout {
  /** The column that each setting stands for. */
  mapping: Record<string, string>;
}

export interface Preview {
  tables: FoundTable[];
  rows: Iterable<object>;
}

export function foundTables({ tables = [], target, mapping }: Reading<unknown>): FoundTable[] {
  return tables.map((table) => ({ ...table, mapping: target.columnsUsed(table.columns, mapping) }));
}

/** What a run would store, in source order, with no database. Rejected records are reported as warnings. */
export async function preview(
  services: ReadServices,
  source: Source,
  uploadKey: string | undefined,
  warn: Warn,
): Promise<Preview> {
  const reading = await readSource(services, { source, uploadKey, warn, keep: (record: RawRecord) => record });
  const { target, mapping } = reading;
  const present = target.previewer?.() ?? ((row) => row);

  function* rows(): Generator<object> {
    for (const { kept: record, sharedLink } of reading.records) {
      record.sharedLink = sharedLink;
      const { row, problem } = normaliseRecord(target, mapping, record, warn);
      if (row) yield present(row);
      else warn(`${record.place}: would be rejected. ${problem}`);
    }
  }
  return { tables: foundTables(reading), rows: rows() };
}

import { messageOf, RecordError } from '../errors.ts';
import { Fields } from '../records/fields.ts';
import type { RawRecord } from '../records/raw.ts';
import type { Mapping } from '../sources/mapping.ts';
import type { Target } from '../targets/types.ts';
import type { Warn } from '../warnings.ts';

export type Normalised = { row: object; problem?: undefined } | { row?: undefined; problem: string };

/** Whatever goes wrong with a record, even a fault of ours, costs only that record. */
export function normaliseRecord(target: Target, mapping: Mapping, record: RawRecord, warn: Warn): Normalised {
  if (record.problem) return { problem: record.problem };
  try {
    return { row: target.normalise(new Fields(record, mapping.settings, warn), mapping) };
  } catch (error) {
    return { problem: error instanceof RecordError ? error.message : `It could not be processed: ${messageOf(error)}` };
  }
}

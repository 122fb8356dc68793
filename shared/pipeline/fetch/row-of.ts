import type { AnyRow } from '../../model/change.ts';
import { fieldsOf } from '../../read/dialects/index.ts';
import { type Packed, unpackRecord } from '../chunk.ts';
import { normaliseRecord } from '../normalise-record.ts';
import type { Collected } from './collect.ts';
import type { Reading } from './read-source.ts';

/** The row that upsert would make of a record. Undefined if it would reject it. */
export function rowOf({ target, mapping }: Reading<Packed>, record: Collected<Packed>): AnyRow | undefined {
  const fields = fieldsOf({ ...record, ...unpackRecord(record.content.json) }, mapping.settings);
  return normaliseRecord(target, mapping, fields, () => {}).row as AnyRow | undefined;
}

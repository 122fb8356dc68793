import type { AnyRow } from '../../model/change.ts';
import type { Fields } from '../../model/records/fields.ts';
import { fieldsOf } from '../../read/dialects/index.ts';
import { type Packed, unpackRecord } from '../chunk.ts';
import { normaliseRecord } from '../normalise-record.ts';
import type { Collected } from './collect.ts';
import type { Reading } from './read-source.ts';

export function fieldsOfRecord({ mapping }: Pick<Reading<Packed>, 'mapping'>, record: Collected<Packed>): Fields {
  const { content, origin, place, sharedLink } = record;
  return fieldsOf({ ...unpackRecord(content.json), origin, place, sharedLink }, mapping.settings);
}

/** The row that upsert would make of a record. Undefined if it would reject it. */
export function rowOf({ target, mapping }: Reading<Packed>, fields: Fields): AnyRow | undefined {
  return normaliseRecord(target, mapping, fields, () => {}).row as AnyRow | undefined;
}

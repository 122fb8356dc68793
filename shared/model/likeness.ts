import type { Mapping } from './mapping.ts';
import type { Fields } from './records/fields.ts';

/** What the pipeline knows of a stored row and a record, beside what they say. */
export interface Circumstances {
  hasSameKey: boolean;
  /** The list's own ids, where both have one and they last from read to read. */
  ownIds: 'same' | 'different' | undefined;
  /** The row had not left the source before this read. */
  isListed: boolean;
  /** An edit to the source may have changed any field, so a difference contradicts nothing. */
  isAfterEdit: boolean;
}

/** How a record finds its stored row where its key does not settle that: it has copies, or its key has changed. */
export interface Likeness<Row = object, Traits extends { signs: string[] } = { signs: string[] }> {
  /** Whether what identifies a record may change although the source was not edited. */
  keysDrift(mapping: Mapping): boolean;
  /** What it is compared by. Only those that share a sign, a key or an own id are. `fields` is given for a record. */
  traitsOf(row: Row, fields?: Fields): Traits;
  /** How well the two agree. Zero if they are not the same thing. */
  fit(stored: Traits, incoming: Traits, circumstances: Circumstances): number;
  /** Whether a row that no record took is a leftover of an earlier identity, given whether any record fits it. */
  isLeftover?(stored: Traits, fitsAny: boolean): boolean;
}

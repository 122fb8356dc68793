import { quickHash, shortHash } from '../../base/hash.ts';
import type { Identity } from '../../model/target.ts';

/** A record's identity in hashes. They are small, and hold on to none of the file's text. */
export interface Traits {
  key: string;
  keyIfLinkIsOwn?: string | undefined;
  link?: number | undefined;
  clues?: (number | null)[] | undefined;
  ownId?: string | undefined;
  /** Set beside `ownId` where records with one key may yet be repeats. */
  fingerprint?: string | undefined;
}

/** A short id stays as it is, so that row numbers can be recognised. */
function shortened(id: string): string {
  return id.length <= 12 ? id : shortHash(id);
}

export function traitsOf({ key, keyIfLinkIsOwn, link, clues, copy }: Identity): Traits {
  return {
    key: shortHash(key),
    keyIfLinkIsOwn: keyIfLinkIsOwn ? shortHash(keyIfLinkIsOwn) : undefined,
    link: link === undefined ? undefined : quickHash(link),
    clues: clues?.().map((clue) => (clue === undefined ? null : quickHash(clue))),
    ownId: copy && shortened(copy.ownId ?? ''),
    fingerprint: copy?.fingerprint === undefined ? undefined : shortHash(key, copy.fingerprint),
  };
}

/** One number for each record of a read, by its position. */
export class TraitColumn {
  private readonly values: number[] = [];

  set(position: number, value: number | null | undefined): void {
    while (this.values.length < position) this.values.push(Number.NaN);
    this.values[position] = value ?? Number.NaN;
  }

  /** The positions of the records whose number another has too. Sorting finds them in a fraction of a map's memory. */
  shared(): number[] {
    const sorted = new Float64Array(this.values).sort();
    const repeated = new Set<number>();
    for (let at = 1; at < sorted.length; at++) if (sorted[at] === sorted[at - 1]) repeated.add(sorted[at] as number);
    return repeated.size === 0 ? [] : this.values.flatMap((value, position) => (repeated.has(value) ? [position] : []));
  }
}

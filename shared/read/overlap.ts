import { quickHash, shortHash } from '../base/hash.ts';
import type { Feed } from '../model/format.ts';
import { pick } from '../model/records/pick.ts';
import { textOf } from '../model/records/raw.ts';
import { type FoundRecord, isUnparsed, parsed } from '../model/records/unparsed.ts';

function hashOf(record: FoundRecord): number {
  return quickHash(isUnparsed(record) ? record.bytes().toString('latin1') : JSON.stringify(record.data));
}

export const hashesOf = (feed: Feed): number[] => Array.from(feed.records, hashOf);

/** Finds the records that an earlier page has already shown. Pages overlap when a record is added while they are being read. */
export class Overlap {
  private readonly records = new Set<number>();
  private readonly pages = new Set<string>();
  private latest: number[] = [];

  add(hashes: number[]): void {
    for (const hash of hashes) this.records.add(hash);
    this.pages.add(shortHash(hashes.join()));
    this.latest = hashes;
  }

  /** A server that does not know a parameter, or has run out of pages, may give a page again under a new address. */
  hasPage(hashes: number[]): boolean {
    return this.pages.has(shortHash(hashes.join()));
  }

  isLatest(hashes: number[]): boolean {
    return hashes.join() === this.latest.join();
  }

  /**
   * The positions of the records that are shown a second time. Equal records without an id may instead be two copies
   * of one thing. They are repeats only if the list has moved, which reading the page before once more shows.
   */
  async repeatsIn(feed: Feed, hashes: number[], readLatest: () => Promise<Feed | undefined>): Promise<number[]> {
    const isKnown = (position: number): boolean => this.records.has(hashes[position] as number);
    const known = [...hashes.keys()].filter(isKnown);
    if (known.length === 0) return [];
    const ids = [...feed.records].filter((_, at) => isKnown(at)).map((record) => pick(parsed(record), 'id').value);
    if (ids.every((id) => textOf(id))) return known;

    const again = await readLatest();
    return again?.count ? known.slice(0, this.movedOff(hashesOf(again))) : [];
  }

  /** How many of the latest page's last records are no longer on it. */
  private movedOff(now: number[]): number {
    const { latest } = this;
    const spare = new Map<number, number>();
    for (const hash of now) spare.set(hash, (spare.get(hash) ?? 0) + 1);
    const stayed = latest.map((hash) => {
      const left = spare.get(hash) ?? 0;
      spare.set(hash, left - 1);
      return left > 0;
    });
    return latest.length - 1 - stayed.lastIndexOf(true);
  }
}

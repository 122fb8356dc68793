import { Binary } from 'mongodb';
import { DAY, fromNow, MEGABYTE, RETENTION_DAYS } from '../base/limits.ts';
import { idsOf } from '../base/lists.ts';
import type { Bytes, Spool } from '../base/spool.ts';
import type { Store } from '../model/store.ts';
import { idsUnder } from './rows.ts';

const PART_BYTES = MEGABYTE;
const KEY_BYTES = 12;
const HEAD_BYTES = KEY_BYTES + 2;
const LONGEST_NOTE = 4000;
/** Storing costs more than working out so few notes anew: this share of them, and no more than this many. */
const TOLERATED_MISSES = { share: 0.05, count: 20 };
/** New notes are stored beside the old, until this share of all were not asked for, or they lie in so many parts. */
const REWRITTEN_AT = { unusedShare: 0.3, extraParts: 20 };

const partId = (sourceId: string, number: number): string => `${sourceId}:${number}`;
const numberOfPart = (id: string): number => Number(id.slice(id.lastIndexOf(':') + 1));
const entryEnd = (part: Buffer, at: number): number => at + HEAD_BYTES + part.readUInt16LE(at + KEY_BYTES);

/** The stored notes, found through a table of their places. A map of a million would take three times the memory. */
class StoredNotes {
  private readonly places: Uint32Array;

  constructor(
    private readonly parts: Buffer[],
    readonly count: number,
  ) {
    this.places = new Uint32Array(2 * count + 1);
    for (const [number, part] of parts.entries()) {
      for (let at = 0; at < part.length; at = entryEnd(part, at)) {
        let slot = part.readUInt32BE(at) % this.places.length;
        while (this.places[slot]) slot = (slot + 1) % this.places.length;
        this.places[slot] = 1 + number * PART_BYTES + at;
      }
    }
  }

  get bytes(): number {
    return this.parts.reduce((sum, { length }) => sum + length, 0);
  }

  /** The whole entry, with its key. */
  entryAt(place: number): Buffer {
    const [part, at] = [this.partAt(place), place % PART_BYTES];
    return part.subarray(at, entryEnd(part, at));
  }

  textAt(place: number): string {
    const [part, at] = [this.partAt(place), place % PART_BYTES];
    return part.toString('utf8', at + HEAD_BYTES, entryEnd(part, at));
  }

  private partAt(place: number): Buffer {
    return this.parts[Math.floor(place / PART_BYTES)] as Buffer;
  }

  find(key: string): number | undefined {
    const { places } = this;
    let start = 0;
    for (let index = 0; index < 4; index++) start = start * 256 + key.charCodeAt(index);
    for (let slot = start % places.length; places[slot]; slot = (slot + 1) % places.length) {
      const place = (places[slot] as number) - 1;
      const part = this.partAt(place);
      const at = place % PART_BYTES;
      let same = 0;
      while (same < KEY_BYTES && part[at + same] === key.charCodeAt(same)) same++;
      if (same === KEY_BYTES) return place;
    }
    return undefined;
  }
}

/**
 * Short notes that one read of a source leaves for the next. A key is a binary hash of all that its note depends on, so a
 * note is never out of date, and losing any of them costs only time.
 */
export class Memo {
  private readonly written: { notes: Bytes; count: number }[] = [];
  private readonly part = { bytes: Buffer.allocUnsafeSlow(PART_BYTES), length: 0, count: 0 };
  /** The places of the stored notes that were asked for. */
  private readonly recalled: number[] = [];
  private noted = 0;

  private constructor(
    private readonly sourceId: string,
    private readonly spool: Spool,
    private stored: StoredNotes | undefined,
    private readonly storedIds: string[],
  ) {}

  static async load(store: Store, sourceId: string, spool: Spool): Promise<Memo> {
    const rows = await store.memos.find({ _id: idsUnder(sourceId) }).toArray();
    const parts = rows.map(({ notes }) => Buffer.from(notes.buffer.buffer, notes.buffer.byteOffset, notes.length()));
    const count = rows.reduce((sum, row) => sum + row.count, 0);
    return new Memo(sourceId, spool, new StoredNotes(parts, count), idsOf(rows));
  }

  /** A note that is asked for is kept for the next read too. */
  recall(key: string): string | undefined {
    const place = this.stored?.find(key);
    if (place === undefined) return undefined;
    this.recalled.push(place);
    return this.stored?.textAt(place);
  }

  note(key: string, text: string): void {
    const length = Buffer.byteLength(text);
    if (length > LONGEST_NOTE) return;
    const { bytes } = this.part;
    const at = this.reserve(HEAD_BYTES + length);
    bytes.write(key, at, KEY_BYTES, 'latin1');
    bytes.writeUInt16LE(length, at + KEY_BYTES);
    bytes.write(text, at + HEAD_BYTES);
    this.noted++;
  }

  /** Ends its use. */
  async save(store: Store): Promise<void> {
    const { sourceId, written, noted, recalled, stored, storedIds } = this;
    this.stored = undefined;
    const tolerated = Math.min((noted + recalled.length) * TOLERATED_MISSES.share, TOLERATED_MISSES.count);
    if (!stored || noted <= tolerated) return;
    const rewrites =
      stored.count - recalled.length > (stored.count + noted) * REWRITTEN_AT.unusedShare ||
      storedIds.length > stored.bytes / PART_BYTES + REWRITTEN_AT.extraParts;
    for (const place of rewrites ? recalled : []) {
      const entry = stored.entryAt(place);
      this.part.bytes.set(entry, this.reserve(entry.length));
    }
    this.endPart();

    const first = rewrites ? 0 : Math.max(-1, ...storedIds.map(numberOfPart)) + 1;
    const ids = written.map((_part, number) => partId(sourceId, first + number));
    const expires_at = fromNow(RETENTION_DAYS * DAY);
    for (const [number, { notes, count }] of written.entries()) {
      const row = { notes: new Binary(notes.whole()), count, expires_at };
      await store.memos.replaceOne({ _id: ids[number] }, row, { upsert: true });
    }
    const outdated = rewrites ? storedIds.filter((id) => !ids.includes(id)) : [];
    if (outdated.length > 0) await store.memos.deleteMany({ _id: { $in: outdated } });
  }

  private reserve(length: number): number {
    const { part } = this;
    if (part.length + length > PART_BYTES) this.endPart();
    part.count++;
    part.length += length;
    return part.length - length;
  }

  private endPart(): void {
    const { bytes, length, count } = this.part;
    this.written.push({ notes: this.spool.append(bytes.subarray(0, length)), count });
    Object.assign(this.part, { length: 0, count: 0 });
  }
}

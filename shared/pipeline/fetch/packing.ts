import { canonicalJson } from '../../base/compare.ts';
import { binaryHash, shortHash } from '../../base/hash.ts';
import type { Spool } from '../../base/spool.ts';
import { andThen } from '../../base/turns.ts';
import { VERSION } from '../../base/version.ts';
import type { Remember } from '../../model/format.ts';
import { NORMALISER_VERSION } from '../../model/mapping.ts';
import type { Origin, RawRecord } from '../../model/records/raw.ts';
import { type FoundRecord, isUnparsed, type UnparsedRecord } from '../../model/records/unparsed.ts';
import type { ReadServices, Services } from '../../model/services.ts';
import type { Source } from '../../model/source.ts';
import { Memo } from '../../store/memo.ts';
import { mappingOf } from '../../targets/lookup.ts';
import { type Packed, packer } from '../chunk.ts';
import type { Keeper } from './collect.ts';
import { type Reading, type ReadRequest, readSource } from './read-source.ts';
import type { Traits } from './traits.ts';

/** What examining a record found, as the memo keeps it. A record that the filters drop has only a checksum. */
type Note = [
  checksum: string,
  key?: string,
  link?: number,
  clues?: Traits['clues'],
  keyIfLinkIsOwn?: string,
  ownId?: string,
  fingerprint?: string,
];

function toNote(checksum: string, traits: Traits | undefined): string {
  const { key, link, clues, keyIfLinkIsOwn, ownId, fingerprint } = traits ?? {};
  const note = [checksum, key, link, clues, keyIfLinkIsOwn, ownId, fingerprint];
  return JSON.stringify(note.slice(0, note.findLastIndex((part) => part !== undefined) + 1));
}

function fromNote(text: string): { checksum: string; traits: Traits | undefined } {
  // JSON has null for what was left out.
  const [checksum, key, link, clues, keyIfLinkIsOwn, ownId, fingerprint]: Note = JSON.parse(text);
  if (!key) return { checksum, traits: undefined };
  const traits = {
    key,
    keyIfLinkIsOwn: keyIfLinkIsOwn ?? undefined,
    link: link ?? undefined,
    clues: clues ?? undefined,
    ownId: ownId ?? undefined,
    fingerprint: fingerprint ?? undefined,
  };
  return { checksum, traits };
}

/** A record that an earlier read has examined. It is parsed only if it turns out that it must be sent. */
class Recalled implements Packed {
  private packed: Packed | undefined;

  constructor(
    readonly checksum: string,
    private readonly record: UnparsedRecord,
    private readonly pack: (record: RawRecord) => Packed,
  ) {}

  get size(): number {
    return this.whole.size;
  }

  get json(): string {
    return this.whole.json;
  }

  bytes(): Buffer {
    return this.whole.bytes();
  }

  private get whole(): Packed {
    this.packed ??= this.pack(this.record.parse());
    return this.packed;
  }
}

/** Stands for all of a source, and of Sluice, that decides what a file's records become. */
export function readingHash(source: Source): string {
  const { type, config } = source;
  return shortHash(
    canonicalJson([
      VERSION,
      NORMALISER_VERSION,
      type,
      mappingOf(source),
      config.include,
      config.exclude,
      ...Object.keys(config.compute ?? {}),
    ]),
  );
}

/** A record's key in the memo covers its bytes, and all else that it is read under. */
function keysUnder(purpose: string): (record: UnparsedRecord) => string {
  let last: { origin: Origin; context: string; salt: string } | undefined;
  return (record) => {
    const { origin, context } = record;
    if (last?.origin !== origin || last.context !== context)
      last = { origin, context, salt: shortHash(purpose, context, canonicalJson(origin)) };
    return binaryHash(last.salt, record.bytes());
  };
}

function rememberingIn(memo: Memo, source: Source): Remember {
  const keyOf = keysUnder(`reader of ${readingHash(source)}`);
  return (record, work) => {
    const key = keyOf(record);
    const known = memo.recall(key);
    const text = known ?? work();
    if (known === undefined) memo.note(key, text);
    return text;
  };
}

/** Keeps records in the spool, ready to send. */
export function packingKeeper(source: Source, spool: Spool): Keeper<Packed> {
  const pack = packer(mappingOf(source), spool);
  return (record, examine) =>
    andThen(examine(record), ({ fields, traits }) => traits && { traits, content: pack(fields.record) });
}

/** The same, but a record that the memo knows by its bytes is neither parsed nor identified. */
function recallingKeeper(source: Source, spool: Spool, memo: Memo): Keeper<Packed> {
  const pack = packer(mappingOf(source), spool);
  const ofSource = readingHash(source);
  const keyOf = keysUnder(ofSource);

  /** A record of a table or of a whole document has no bytes of its own, and is known by its checksum. */
  function prepare(record: FoundRecord): { key: string; packed?: Packed } {
    if (isUnparsed(record)) return { key: keyOf(record) };
    const packed = pack(record);
    return { key: binaryHash(ofSource, Buffer.from(packed.checksum)), packed };
  }

  return (record, examine, maySkip) => {
    const { key, packed } = prepare(record);
    const note = memo.recall(key);
    if (note && maySkip && source.config.mode !== 'full') {
      const { checksum, traits } = fromNote(note);
      return traits && { traits, content: packed ?? new Recalled(checksum, record as UnparsedRecord, pack) };
    }
    return andThen(examine(record), ({ fields, traits, isEmpty }) => {
      const { problem, computed, clock } = fields.record;
      const content = traits && ((!computed && packed) || pack(fields.record));
      // What the filters make of a record may change with its sale. Failures and empty records are counted on each read.
      if (!note && !problem && !isEmpty && !computed?.failure && !clock?.nextChange)
        memo.note(key, toNote(content?.checksum ?? '', traits));
      return content && { traits, content };
    });
  };
}

/** Reads a source with the help of what its last reads noted, and leaves notes for the next. */
export async function readWithMemo(
  services: ReadServices & Pick<Services, 'store'>,
  request: Omit<ReadRequest<Packed>, 'keeper'>,
): Promise<Reading<Packed>> {
  const { source, spool } = request;
  let memo: Memo | undefined;
  const loaded = async (): Promise<Memo> => {
    memo ??= await Memo.load(services.store, source.id, spool);
    return memo;
  };
  const reading = await readSource(services, {
    ...request,
    keeper: async () => recallingKeeper(source, spool, await loaded()),
    remembering: async () => rememberingIn(await loaded(), source),
  });
  await memo?.save(services.store);
  return reading;
}

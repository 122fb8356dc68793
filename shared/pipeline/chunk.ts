import { canonicalJson } from '../base/compare.ts';
import { shortHash } from '../base/hash.ts';
import { formatBytes, MAX_RECORD_BYTES } from '../base/limits.ts';
import { type Notice, notice } from '../base/notices.ts';
import { memorySpool, type Spool } from '../base/spool.ts';
import { type Mapping, NORMALISER_VERSION } from '../model/mapping.ts';
import { isObject, type Origin, type RawObject, type RawRecord } from '../model/records/raw.ts';
import type { Batch } from '../model/target.ts';
import { withoutSecrets } from '../values/link.ts';

const CHUNK_FORMAT = 1;

/** Two fit in one SendMessageBatch. */
export const CHUNK_BYTES = 500_000;

/** A null checksum asks for the record's removal. */
export interface ChunkRecord extends Partial<Omit<RawRecord, 'origin' | 'problem'>> {
  /** The first release sent it as text. */
  problem?: Notice | string | undefined;
  id: string;
  checksum: string | null;
  ownId?: string | undefined;
  sharedClues?: string[] | undefined;
}

export interface ChunkHeader extends Batch {
  id: string;
  origin: Origin;
}

/** The body of a message. One too large for SQS goes without `records`, which are then read from `chunks`. */
export interface Chunk extends ChunkHeader {
  records?: ChunkRecord[];
}

/** A record ready to send. */
export interface Packed {
  readonly checksum: string;
  /** Of its JSON, in bytes. */
  readonly size: number;
  readonly json: string;
  /** It holds the results of the source's expressions. */
  readonly isComputed?: boolean;
  /** The same in UTF-8, valid only until another record is read. */
  bytes(): Buffer;
}

class Spooled implements Packed {
  constructor(
    readonly checksum: string,
    private readonly spool: Spool,
    private readonly start: number,
    readonly size: number,
    readonly isComputed: boolean,
  ) {}

  get json(): string {
    return this.bytes().toString();
  }

  bytes(): Buffer {
    return this.spool.peek(this.start, this.start + this.size);
  }
}

function spooled(checksum: string, json: string, spool: Spool, isComputed: boolean): Packed {
  const start = spool.length;
  return new Spooled(checksum, spool, start, spool.append(json).length, isComputed);
}

/** SQS refuses U+FFFE and U+FFFF, and its local stand-in refuses emoji. */
function toJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\ud800-\udfff\ufffe\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16)}`,
  );
}

const TOO_LARGE = notice('record_too_large', { size: formatBytes(MAX_RECORD_BYTES) });

/** More than the value's size as JSON, and far quicker to find. */
function sizeBound(value: unknown): number {
  if (typeof value === 'string') return 6 * value.length + 3;
  if (typeof value !== 'object' || value === null) return 25;
  let size = 3;
  if (Array.isArray(value)) for (const item of value) size += sizeBound(item);
  else for (const key of Object.keys(value)) size += sizeBound(key) + sizeBound((value as RawObject)[key]);
  return size;
}

function fits(json: string): boolean {
  return 3 * json.length <= MAX_RECORD_BYTES || Buffer.byteLength(json) <= MAX_RECORD_BYTES;
}

/** What packing would find wrong with a record, for a preview, which packs nothing. Its size in the file bounds it too. */
export function sizeProblem({ data, inherited }: RawRecord, bytesInFile?: number): Notice | undefined {
  const dataBound = bytesInFile === undefined ? sizeBound(data) : 6 * bytesInFile;
  const isSurelySmall = dataBound + sizeBound(inherited) < MAX_RECORD_BYTES / 2;
  return isSurelySmall || fits(toJson({ data, inherited })) ? undefined : TOO_LARGE;
}

/** The checksum covers all that decides what is stored, and never the record's position. */
export function packer({ target, settings }: Mapping, spool: Spool = memorySpool()): (record: RawRecord) => Packed {
  // Canonical JSON does not show the order of the expressions.
  const order = Object.keys(settings.compute ?? {});
  const salts = new WeakMap<Origin, string>();
  return ({ data, inherited, problem, origin, computed }) => {
    if (!salts.has(origin))
      salts.set(origin, shortHash(canonicalJson([NORMALISER_VERSION, target, settings, origin, ...order])));
    const text = toJson({ data, inherited, problem });
    const checksum = shortHash(salts.get(origin) as string, text);
    const whole = computed ? `${text.slice(0, -1)},"computed":${toJson(computed)}}` : text;
    return spooled(
      checksum,
      fits(whole) ? whole : toJson({ data: { excerpt: text.slice(0, 2000) }, problem: TOO_LARGE }),
      spool,
      computed !== undefined,
    );
  };
}

export function withSupplement(packed: Packed, supplement: RawObject): Packed {
  const json = toJson({ ...unpackRecord(packed.json), supplement });
  return { checksum: packed.checksum, size: Buffer.byteLength(json), json, bytes: () => Buffer.from(json) };
}

export function unpackRecord(
  json: string,
): Pick<RawRecord, 'data' | 'inherited' | 'problem' | 'supplement' | 'computed'> {
  return JSON.parse(json);
}

export function chunkJson(header: ChunkHeader, records?: ChunkRecord[]): string {
  return toJson({ format: CHUNK_FORMAT, ...header, records });
}

let workspace = Buffer.alloc(0);

/**
 * The same for records whose content is packed. It is put together as bytes: joined texts outlive a few garbage
 * collections, and clearing them then means going through every record of the read.
 */
export function packedChunkJson(header: ChunkHeader, records: { envelope: ChunkRecord; content: Packed }[]): string {
  const head = chunkJson(header, []).slice(0, -']}'.length);
  const envelopes = records.map(({ envelope }) => toJson(envelope));
  const most = records.reduce((sum, { content }) => sum + content.size, 3 * (head + envelopes.join()).length + 2);
  if (workspace.length < most) workspace = Buffer.allocUnsafeSlow(most);
  let end = workspace.write(head);
  for (const [index, { content }] of records.entries()) {
    end += workspace.write(`${index > 0 ? ',' : ''}${envelopes[index]?.slice(0, -1)},`, end);
    end += content.bytes().copy(workspace, end, 1);
  }
  end += workspace.write(']}', end);
  return workspace.toString('utf8', 0, end);
}

export function parseChunk(body: string): Chunk {
  const chunk: unknown = JSON.parse(body);
  if (!isObject(chunk) || typeof chunk.id !== 'string' || typeof chunk.runId !== 'string' || !isObject(chunk.mapping)) {
    throw new Error('The message is not a chunk');
  }
  if (chunk.format !== CHUNK_FORMAT)
    throw new Error(`The chunk is in format ${chunk.format}, which this version cannot read`);
  const { mapping, ...rest } = chunk as unknown as Chunk;
  // The first release sent the whole address, and its messages may still be redriven.
  return { ...rest, mapping: { ...mapping, home: mapping.home && withoutSecrets(mapping.home) } };
}

/** The records of a stored chunk. It has none once it is applied. */
export function recordsIn(payload: string | undefined): ChunkRecord[] {
  return (payload && parseChunk(payload).records) || [];
}

export function rawRecordOf(
  { data = {}, place = '', inherited, supplement, computed, problem, sharedLink }: ChunkRecord,
  origin: Origin,
): RawRecord {
  const reason = typeof problem === 'string' ? notice('as_written', { text: problem }) : problem;
  return { data, place, inherited, supplement, computed, problem: reason, sharedLink, origin };
}

import { failure } from '../../../base/errors.ts';
import { MAX_WHOLE_BYTES } from '../../../base/limits.ts';
import { replayable } from '../../../base/lists.ts';
import { notice } from '../../../base/notices.ts';
import { type Bytes, tooLargeToHold } from '../../../base/spool.ts';
import { visitAll } from '../../../base/turns.ts';
import type { Feed } from '../../../model/format.ts';
import { isObject, type Origin, type RawObject, type RawRecord } from '../../../model/records/raw.ts';
import type { UnparsedRecord } from '../../../model/records/unparsed.ts';
import { errorAnswer, isBareError } from '../../envelope/failure.ts';
import { tryParse } from './parse-json.ts';

const NEWLINE = 0x0a;
const OPENING_BRACE = 0x7b;
const EXCERPT_LENGTH = 20_000;

class Line implements UnparsedRecord {
  readonly context = '';

  constructor(
    readonly origin: Origin,
    readonly number: number,
    private readonly body: Bytes,
  ) {}

  get place(): string {
    return `line ${this.number}`;
  }

  get text(): string {
    return this.body.text();
  }

  get size(): number {
    return this.body.length;
  }

  bytes(): Buffer {
    return this.body.peek();
  }

  object(): RawObject | undefined {
    const data = tryParse(this.text);
    return !(data instanceof SyntaxError) && isObject(data) ? data : undefined;
  }

  parse(): RawRecord {
    const { origin, place } = this;
    const data = this.object();
    if (data) return { data, origin, place };
    return { data: { line: this.text.slice(0, EXCERPT_LENGTH) }, origin, place, problem: notice('not_a_json_object') };
  }
}

/** Those that are not blank. */
function* linesOf(body: Bytes, origin: Origin): Generator<Line> {
  for (let [start, number] = [0, 1]; start < body.length; number++) {
    const end = body.find(NEWLINE, start);
    if (end - start > MAX_WHOLE_BYTES) throw tooLargeToHold();
    const line = new Line(origin, number, body.slice(start, end));
    if (body.peek(start, start + 1)[0] === OPENING_BRACE || line.text.trim()) yield line;
    start = end + 1;
  }
}

/** Undefined unless the first line is an object and more follow. */
export async function readJsonLines(body: Bytes, base: string | undefined): Promise<Feed | undefined> {
  const records = replayable(() => linesOf(body, { dialect: 'plain', base }));
  const [first, second] = records;
  if (!first || !second || !first.object()) return undefined;

  let [count, last] = [0, first];
  await visitAll(records, (line) => {
    count++;
    last = line;
  });
  const data = last.object();
  if (!data) throw failure('broken_json', { detail: notice('last_line_cut_off', { line: last.number }) });
  // A stream that fails midway has already sent status 200, and can only end with the error.
  if (isBareError(data)) throw errorAnswer(last.text);
  return { records, count };
}

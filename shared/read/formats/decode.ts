// Node 20's own TextDecoder reads windows-1252 as Latin-1, which garbles quotes and dashes.

import { isUtf8 } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { failure, type Question, type SluiceError } from '../../base/errors.ts';
import { unique } from '../../base/lists.ts';
import type { Bytes } from '../../base/spool.ts';
import { giveWay } from '../../base/turns.ts';
import type { File } from '../../model/format.ts';

const BYTE_ORDER_MARK_LENGTH = 3;
const CHECKED_AT_ONCE = 512 * 1024;

const USUAL_ENCODINGS = ['windows-1251', 'koi8-r', 'ibm866', 'windows-1252'];
const SAMPLED_BYTES = 200_000;

/** The file's first words beyond ASCII as each encoding reads them, for a person to tell which is right. */
export function whichEncoding(bytes: Buffer): Question {
  const text = bytes.toString('latin1', 0, SAMPLED_BYTES);
  const words = unique(text.match(/[a-z]{0,15}[\x80-\xff][\x80-\xffa-z ]{0,30}/gi) ?? []).slice(0, 5);
  const candidates = USUAL_ENCODINGS.map((encoding) => ({
    value: encoding,
    label: encoding,
    samples: words.map((word) => new TextDecoder(encoding).decode(Buffer.from(word, 'latin1')).trim()),
  }));
  return { setting: 'encoding', candidates };
}

function encodingOf({ body, charset }: File, userEncoding: string | undefined, head: Buffer | undefined): string {
  const options = { userEncoding, transportLayerEncodingLabel: charset, defaultEncoding: 'utf-8' };
  return getEncoding(head ?? body.head(BYTE_ORDER_MARK_LENGTH), options);
}

function wrongEncoding(body: Bytes, encoding: string): SluiceError {
  return failure('wrong_encoding', { encoding }).asking(whichEncoding(body.head(SAMPLED_BYTES)));
}

/** The whole file as text. `head` is the part of it that may declare its encoding. */
export function decode(file: File, userEncoding: string | undefined, head?: Buffer): string {
  const encoding = encodingOf(file, userEncoding, head);
  const bytes = file.body.whole();
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw wrongEncoding(file.body, encoding);
  }
}

/** As a browser would, with U+FFFD for each byte that does not belong. For a caller that needs only a part of the text. */
export function decodeLoosely(file: File, userEncoding: string | undefined, head?: Buffer): string {
  return new TextDecoder(encodingOf(file, userEncoding, head)).decode(file.body.whole());
}

function isValidUtf8(body: Bytes): boolean {
  const continuesCharacter = (at: number): boolean => (body.peek(at, at + 1)[0] ?? 0) >> 6 === 0b10;
  for (let [start, end] = [0, 0]; start < body.length; start = end) {
    end = start + CHECKED_AT_ONCE;
    for (let extra = 0; extra < 3 && continuesCharacter(end); extra++) end++;
    if (!isUtf8(body.peek(start, end))) return false;
  }
  return true;
}

/** For a file that is read in parts: the same in UTF-8 with no byte order mark, so that any part can be decoded alone. */
export async function asUtf8(file: File, userEncoding: string | undefined, head?: Buffer): Promise<Bytes> {
  const { body } = file;
  const encoding = encodingOf(file, userEncoding, head);
  if (encoding.toLowerCase() === 'utf-8') {
    if (!isValidUtf8(body)) throw wrongEncoding(body, encoding);
    return body.text(0, BYTE_ORDER_MARK_LENGTH) === '\ufeff' ? body.slice(BYTE_ORDER_MARK_LENGTH) : body;
  }
  const start = body.spool.length;
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    for (const block of body.blocks()) {
      body.spool.append(decoder.decode(block, { stream: true }));
      await giveWay();
    }
    body.spool.append(decoder.decode());
  } catch (error) {
    throw error instanceof TypeError || error instanceof RangeError ? wrongEncoding(body, encoding) : error;
  }
  return body.spool.since(start);
}

import { readFileSync } from 'node:fs';
import { failureOf } from '../shared/base/errors.ts';
import { memorySpool } from '../shared/base/spool.ts';
import type { Source } from '../shared/model/source.ts';
import { parseSourcesFile } from '../shared/operations/sources/file.ts';
import { decode } from '../shared/read/formats/decode.ts';
import { FILE_MESSAGES } from './messages.ts';

export function readSourcesFile(path: string): Source[] {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch {
    throw failureOf(FILE_MESSAGES.no_sources_file, { path });
  }
  return parseSourcesFile(decode({ body: memorySpool().append(bytes) }, undefined), path);
}

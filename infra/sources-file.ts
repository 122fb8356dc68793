import { readFileSync } from 'node:fs';
import { SluiceError } from '../shared/errors.ts';
import { decode } from '../shared/formats/decode.ts';
import { parseSourcesFile } from '../shared/sources/file.ts';
import type { Source } from '../shared/sources/schema.ts';

export function readSourcesFile(path: string): Source[] {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch {
    throw new SluiceError(
      'INVALID_CONFIG',
      `There is no readable file at ${path}`,
      'It should hold a list of sources, as docs/sources.md describes.',
    );
  }
  return parseSourcesFile(decode({ bytes }, undefined), path);
}

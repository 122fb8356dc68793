import { existsSync, readFileSync } from 'node:fs';
import { failureOf } from '../shared/base/errors.ts';
import { memorySpool } from '../shared/base/spool.ts';
import type { Destination } from '../shared/model/destination.ts';
import { parseDestinationsFile } from '../shared/operations/destinations/validate.ts';
import { decode } from '../shared/read/formats/decode.ts';
import { FILE_MESSAGES } from './messages.ts';

const USUAL_FILE = 'destinations.yaml';

/** Without a path, destinations.yaml, which need not exist. */
export function readDestinationsFile(given?: string): Destination[] {
  if (given === undefined && !existsSync(USUAL_FILE)) return [];
  const path = given ?? USUAL_FILE;
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch {
    throw failureOf(FILE_MESSAGES.no_destinations_file, { path });
  }
  return parseDestinationsFile(decode({ body: memorySpool().append(bytes) }, undefined), path);
}

import { createHash } from 'node:crypto';
import { MAX_FILE_BYTES } from '../base/limits.ts';
import type { Spool } from '../base/spool.ts';
import type { File, ReadOptions } from '../model/format.ts';
import type { LastAnswer } from '../model/rows/source.ts';
import type { NextPage, ReadServices } from '../model/services.ts';
import { addressesOf, type Source } from '../model/source.ts';
import { isWebAddress } from '../values/link.ts';
import { pagingInHeaders } from './envelope/headers.ts';
import type { FetchedPage } from './next-page.ts';
import { type Pager, Pages } from './pages.ts';
import { baseOf, readFile } from './read-file.ts';

const HASHED_AT_ONCE = 512 * 1024;

/** What it takes to open a source, whether at its address or as an uploaded file. */
export interface Opening {
  source: Source;
  spool: Spool;
  options: ReadOptions;
  /** The further pages are an archive: they are read only if the source asks, and leaving them is worth no warning. */
  wantsLatestOnly?: boolean | undefined;
  /** The last read's answer, or `{}`. With it, an unchanged file is not parsed, and `Opened.answer` is set for next time. */
  known?: LastAnswer | undefined;
  /** Where an earlier fetch of the same run left off. */
  from?: NextPage | undefined;
  pagingDeadline?: number | undefined;
  /** The time to leave between requests. Given where these pages were being read a moment ago. */
  interval?: number | undefined;
}

export interface Opened {
  /** Absent if nothing has changed. */
  pages?: Pages | undefined;
  /** The server answered 304. */
  notModified?: boolean;
  /** Absent where there are several pages, since the first says nothing of the others. */
  answer?: LastAnswer | undefined;
}

function digestOf(source: Source, file: File, pointerPath: string | undefined): string {
  const { body, charset } = file;
  const hash = createHash('sha256').update(
    JSON.stringify([baseOf(source, file), charset, pagingInHeaders(file, pointerPath)]),
  );
  for (let at = 0; at < body.length; at += HASHED_AT_ONCE) hash.update(body.peek(at, at + HASHED_AT_ONCE));
  return hash.digest('base64url');
}

/** Parses a source's first or only file, unless it is the same as last time. */
export async function openFile(
  opening: Opening,
  file: File,
  { maxBytes, asked = '', pager }: { maxBytes: number; asked?: string; pager?: Pager | undefined },
): Promise<Opened> {
  const { source, options, known } = opening;
  const digest = known && digestOf(source, file, options.pointerPath);
  if (digest && digest === known.digest) return { answer: { digest } };
  const feed = await readFile(source, file, maxBytes, options);
  const first: FetchedPage = { asked, answered: file.url ?? asked, feed };
  const pages = new Pages(first, opening, pager);
  return { pages, answer: digest && !pages.areSeveral ? { digest } : undefined };
}

export async function openUpload({ files }: ReadServices, key: string, opening: Opening): Promise<Opened> {
  const { config } = opening.source;
  const { maxBytes = MAX_FILE_BYTES } = config;
  const body = await opening.spool.take(await files.read(key), maxBytes);
  return openFile(opening, { body, url: addressesOf(config).find(isWebAddress) }, { maxBytes });
}

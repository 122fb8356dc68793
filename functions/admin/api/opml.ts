import * as z from 'zod';
import { SECOND } from '../../../shared/base/limits.ts';
import { idsOf } from '../../../shared/base/lists.ts';
import type { Notice } from '../../../shared/base/notices.ts';
import { writeOpml } from '../../../shared/operations/sources/opml.ts';
import { listSources } from '../../../shared/operations/sources/registry.ts';
import { foldersOf, subscribe } from '../../../shared/operations/sources/subscriptions.ts';
import { route, shortText } from './route.ts';

/** API Gateway waits 30 seconds for an answer. */
const TIME_TO_SUBSCRIBE = 15 * SECOND;

export interface Imported {
  /** Ids of sources. */
  added: string[];
  known: string[];
  refused: Notice[];
  left: number;
}

const file = z.base64().describe("The file's bytes, since it names its own encoding");

export const opmlRoutes = [
  route('GET /opml', {
    summary: 'The news feeds as OPML',
    produces: 'text/x-opml',
    handle: async ({ services }) => writeOpml(await listSources(services.store)),
  }),
  route('POST /opml/folders', {
    summary: 'The folders of an OPML file, with their feeds. Adds nothing',
    body: z.strictObject({ file }),
    handle: async ({ services, body }) => ({
      items: foldersOf(Buffer.from(body.file, 'base64'), await listSources(services.store)),
    }),
  }),
  route('POST /opml', {
    summary: 'Add a news source for each feed of an OPML file that has none. While some are left, send it again',
    body: z.strictObject({
      file,
      folders: z.array(shortText).optional().describe('Only these; "" is for the feeds that are in none'),
      config: z.record(z.string(), z.unknown()).optional().describe('Settings for each, such as exclude or fullText'),
    }),
    async handle({ services, body: { file, ...choices } }): Promise<Imported> {
      const deadline = Date.now() + TIME_TO_SUBSCRIBE;
      const result = await subscribe(services, Buffer.from(file, 'base64'), { ...choices, deadline });
      return { ...result, added: idsOf(result.added), known: idsOf(result.known) };
    },
  }),
];

import * as z from 'zod';
import { SECOND } from '../../../shared/base/limits.ts';
import { idsOf } from '../../../shared/base/lists.ts';
import type { Notice } from '../../../shared/base/notices.ts';
import { writeOpml } from '../../../shared/operations/sources/opml.ts';
import { listSources } from '../../../shared/operations/sources/registry.ts';
import { subscribe } from '../../../shared/operations/sources/subscriptions.ts';
import type { MarketItem } from '../../../shared/targets/news/rows.ts';
import { joinStory, partFromStory } from '../../../shared/targets/news/stories/stories.ts';
import { route, shortText, type WithId, withId } from './route.ts';
import { listRoute } from './search.ts';

/** API Gateway waits 30 seconds for an answer. */
const TIME_TO_SUBSCRIBE = 15 * SECOND;
const MOST_ARTICLES = 500;
const EXCERPT = 400;

export interface Imported {
  /** Ids of sources. */
  added: string[];
  known: string[];
  refused: Notice[];
  left: number;
}

export const newsRoutes = [
  listRoute('stories'),
  route({
    method: 'get',
    path: '/stories/:id/articles',
    summary: "A story's articles, the earliest first, with their texts cut short",
    async handle({ services: { store }, id }): Promise<{ items: WithId<MarketItem>[] }> {
      const hashes = (await store.stories.findOne({ _id: id }))?.hashes.slice(0, MOST_ARTICLES) ?? [];
      const articles = await store.market_items.find({ hash: { $in: hashes } }).toArray();
      articles.sort((a, b) => hashes.indexOf(a.hash) - hashes.indexOf(b.hash));
      return {
        items: articles.map((row) => withId({ ...row, raw_text: String(row.raw_text ?? '').slice(0, EXCERPT) })),
      };
    },
  }),
  route({
    method: 'post',
    path: '/stories/:id/part',
    summary: 'Make one of its articles a story of its own',
    body: z.strictObject({ hash: shortText }),
    handle: async ({ services, id, body, user }) => ({
      story_id: await partFromStory(services.store, id, body.hash, user),
    }),
  }),
  route({
    method: 'post',
    path: '/stories/:id/join',
    summary: 'Move an article into it, from whatever story it is in',
    body: z.strictObject({ hash: shortText }),
    async handle({ services, id, body, user }) {
      await joinStory(services.store, id, body.hash, user);
      return { story_id: id };
    },
  }),
  route({
    method: 'get',
    path: '/opml',
    summary: 'The news feeds as OPML',
    produces: 'text/x-opml',
    handle: async ({ services }) => writeOpml(await listSources(services.store)),
  }),
  route({
    method: 'post',
    path: '/opml',
    summary: 'Add a news source for each feed of an OPML file that has none. While some are left, send it again',
    body: z.strictObject({ file: z.base64().describe("The file's bytes, since it names its own encoding") }),
    async handle({ services, body }): Promise<Imported> {
      const result = await subscribe(services, Buffer.from(body.file, 'base64'), Date.now() + TIME_TO_SUBSCRIBE);
      return { ...result, added: idsOf(result.added), known: idsOf(result.known) };
    },
  }),
];

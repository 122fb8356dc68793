import * as z from 'zod';
import { writeAnalytics } from '../../../shared/targets/news/analytics.ts';
import type { MarketItem } from '../../../shared/targets/news/rows.ts';
import { joinStory, partFromStory } from '../../../shared/targets/news/stories/stories.ts';
import { route, shortText, type WithId, withId } from './route.ts';
import { listRoute } from './search.ts';

const MOST_ARTICLES = 500;
const EXCERPT = 400;

export const newsRoutes = [
  listRoute('news', { source_name: shortText.optional() }),
  route('PUT /news/:id/analytics', {
    summary: "Set keys of an article's analytics, and keep its others. The id is its _id or hash",
    body: z.record(z.string().max(200), z.unknown()),
    handle: async ({ services, id, body, user }) => ({
      analytics: await writeAnalytics(services.store, id, body, user),
    }),
  }),
  listRoute('stories'),
  route('GET /stories/:id/articles', {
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
  route('POST /stories/:id/part', {
    summary: 'Make one of its articles a story of its own',
    body: z.strictObject({ hash: shortText }),
    handle: async ({ services, id, body, user }) => ({
      story_id: await partFromStory(services.store, id, body.hash, user),
    }),
  }),
  route('POST /stories/:id/join', {
    summary: 'Move an article into it, from whatever story it is in',
    body: z.strictObject({ hash: shortText }),
    async handle({ services, id, body, user }) {
      await joinStory(services.store, id, body.hash, user);
      return { story_id: id };
    },
  }),
];

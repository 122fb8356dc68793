import * as z from 'zod';
import { failure } from '../../../shared/base/errors.ts';
import { SECOND } from '../../../shared/base/limits.ts';
import { type Destination, type DestinationRow, isAlert } from '../../../shared/model/destination.ts';
import type { Message } from '../../../shared/model/message.ts';
import type { AdminServices } from '../../../shared/model/services.ts';
import type { Store } from '../../../shared/model/store.ts';
import { replaceAddress } from '../../../shared/operations/destinations/address.ts';
import { type FeedPreview, previewFeed } from '../../../shared/operations/destinations/feed-preview.ts';
import { exampleMessage, waitingChanges, waitingMessages } from '../../../shared/operations/destinations/preview.ts';
import {
  getDestination,
  queueTestMessage,
  removeDestination,
  saveDestinations,
  sendNow,
} from '../../../shared/operations/destinations/registry.ts';
import { destinationSchema } from '../../../shared/operations/destinations/schema.ts';
import { parseDestination } from '../../../shared/operations/destinations/validate.ts';
import {
  type DestinationView,
  destinationView,
  destinationViews,
} from '../../../shared/operations/destinations/view.ts';
import { checkSelection } from '../../../shared/pipeline/deliver/check-selection.ts';
import { dropUnusedFeedFiles, feedFilesOf } from '../../../shared/pipeline/deliver/publish/files.ts';
import type { Change } from '../../../shared/store/follow.ts';
import { pageOf, paging, route } from './route.ts';

const TIME_FOR_A_PREVIEW = 10 * SECOND;
const CHANGES_IN_A_PREVIEW = 20;
const ROWS_IN_A_FEED_PREVIEW = 2000;
/** A preview is shown on the page, so its links into the page need no address. */
const THIS_PAGE = '';

export interface DestinationPreview {
  messages: Message[];
  changes: Change[];
  /** For an alert with no message waiting: one made of stored matches. */
  example: Message | null;
  feed?: FeedPreview;
}

function previewOfFeed(store: Store, destination: Destination): Promise<FeedPreview> {
  const patience = { deadline: Date.now() + TIME_FOR_A_PREVIEW, maxTimeMS: 2 * TIME_FOR_A_PREVIEW };
  return previewFeed(store, destination, { most: ROWS_IN_A_FEED_PREVIEW, ...patience });
}

async function preview(store: Store, destination: DestinationRow): Promise<DestinationPreview> {
  if (destination.type === 'feed')
    return { messages: [], changes: [], example: null, feed: await previewOfFeed(store, destination) };
  if (isAlert(destination)) {
    const messages = await waitingMessages(store, destination, THIS_PAGE, Date.now() + TIME_FOR_A_PREVIEW);
    const example = messages.length === 0 ? await exampleMessage(store, destination, THIS_PAGE) : undefined;
    return { messages, changes: [], example: example ?? null };
  }
  const changes: Change[] = [];
  for await (const change of waitingChanges(store, destination))
    if (changes.push(change) === CHANGES_IN_A_PREVIEW) break;
  return { messages: [], changes, example: null };
}

async function viewOf({ store, feeds }: AdminServices, id: string): Promise<DestinationView> {
  return destinationView(store, await getDestination(store, id), feeds);
}

async function save(services: AdminServices, definition: unknown, mustBeNew: boolean): Promise<DestinationView> {
  const destination = parseDestination(definition);
  if (destination.type === 'feed') feedFilesOf(services);
  await saveDestinations(services.store, [destination], { mustBeNew });
  return viewOf(services, destination.id);
}

async function editable(store: Store, id: string): Promise<DestinationRow> {
  const destination = await getDestination(store, id);
  if (destination.managed) throw failure('destination_from_file', { id });
  return destination;
}

export const destinationRoutes = [
  route('GET /destinations', {
    summary: 'List destinations, each with its lag and last error',
    query: z.strictObject(paging),
    async handle({ services: { store, feeds }, query }) {
      const { items, next } = await pageOf(store.destinations.find().sort({ _id: 1 }), query);
      return { items: await destinationViews(store, items, feeds), next };
    },
  }),
  route('POST /destinations', {
    summary: 'Add a destination; an index or a webhook is sent every existing row first, and an alert only new matches',
    body: destinationSchema,
    status: 201,
    handle: ({ services, body }) => save(services, body, true),
  }),
  route('POST /destinations/example', {
    summary: 'What a message of this selection would look like, made of stored matches; nothing is saved or sent',
    body: destinationSchema.pick({
      id: true,
      collection: true,
      source: true,
      text: true,
      filters: true,
      currency: true,
      best: true,
      compute: true,
      columns: true,
      timezone: true,
      searches: true,
      schedule: true,
      language: true,
    }),
    async handle({ services: { store }, body }) {
      const alert = { ...body, type: 'email' as const };
      await checkSelection(store, alert);
      return { example: (await exampleMessage(store, alert, THIS_PAGE)) ?? null };
    },
  }),
  route('POST /destinations/preview', {
    summary: 'The first items of a feed that is not saved, and the rows that it would leave out; nothing is published',
    body: destinationSchema.partial({ id: true }).extend({ type: z.literal('feed').default('feed') }),
    async handle({ services: { store }, body }) {
      const destination = parseDestination({ id: 'preview', ...body });
      await checkSelection(store, destination);
      return { feed: await previewOfFeed(store, destination) };
    },
  }),
  route('GET /destinations/:id/preview', {
    summary: "What a destination would be sent now: an alert's messages, a feed's first items, or the first changes",
    handle: async ({ services: { store }, id }) => preview(store, await getDestination(store, id)),
  }),
  route('POST /destinations/:id/test', {
    summary: 'Send an alert a test message; `testing` is true until it has gone',
    status: 202,
    async handle({ services, id }) {
      await queueTestMessage(services.store, await getDestination(services.store, id));
      return viewOf(services, id);
    },
  }),
  route('GET /destinations/:id', {
    summary: 'One destination',
    handle: ({ services, id }) => viewOf(services, id),
  }),
  route('PUT /destinations/:id', {
    summary: 'Edit a destination; any change but to its secret sends an index or a webhook every row again',
    body: destinationSchema.partial({ id: true }),
    async handle({ services, id, body }) {
      const { feed } = await editable(services.store, id);
      const view = await save(services, { ...body, id }, false);
      if (feed) await dropUnusedFeedFiles(services);
      return view;
    },
  }),
  route('DELETE /destinations/:id', {
    summary: "Remove a destination; what it was sent stays there, and a feed's address ends",
    async handle({ services, id }) {
      const { feed } = await editable(services.store, id);
      await removeDestination(services.store, id);
      if (feed) await dropUnusedFeedFiles(services);
      return { id };
    },
  }),
  route('POST /destinations/:id/address', {
    summary: 'Give a feed a new address; the old one ends at once',
    async handle({ services, id }) {
      await replaceAddress(services, id);
      return viewOf(services, id);
    },
  }),
  route('POST /destinations/:id/deliver', {
    summary: 'Try a destination now, without waiting for its back-off or the hour of its digest',
    status: 202,
    async handle({ services, id }) {
      await sendNow(services.store, await getDestination(services.store, id));
      return viewOf(services, id);
    },
  }),
];

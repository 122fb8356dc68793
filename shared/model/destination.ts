import type { Problem } from '../base/errors.ts';
import type { FeedFormat, Shop } from './feed.ts';
import type { Subscription } from './follower.ts';
import type { Language, QueuedMessage } from './message.ts';
import type { Publication } from './publication.ts';
import type { Leased } from './rows/lease.ts';
import type { Selection } from './selection.ts';

/** The `conflict_type` of a row that a destination refused, and of a destination that has stopped. */
export const NOT_DELIVERED = 'not_delivered';

export interface Destination extends Selection {
  id: string;
  type: DestinationType;
  collection: string;
  /** Only this source's rows. */
  source?: string | undefined;
  /** For the schedule, and for dates in filters and messages. */
  timezone?: string | undefined;
  url?: string | undefined;
  secret?: string | undefined;
  index?: string | undefined;
  /** Of an Amazon OpenSearch Service domain whose address does not tell it. */
  region?: string | undefined;
  chat?: string | number | undefined;
  to?: string | string[] | undefined;
  from?: string | undefined;
  /** The text to search for under each heading. */
  searches?: Record<string, string> | undefined;
  schedule?: string | undefined;
  language?: Language | undefined;
  format?: FeedFormat | undefined;
  shop?: Shop | undefined;
}

type Key = keyof Destination;

export interface DestinationTypeDescription {
  /** It tells people of new matches. The others keep a copy of the rows in step. */
  isAlert: boolean;
  needs: Key[];
  /** The keys that it may have, beside those and the `COMMON_KEYS`. */
  takes: Key[];
  defaultUrl?: string;
}

const SELECTION_KEYS: Key[] = ['text', 'filters', 'currency', 'best', 'compute', 'columns'];
export const COMMON_KEYS: Key[] = ['id', 'type', 'collection', 'source', 'timezone', ...SELECTION_KEYS];
const ALERT_KEYS: Key[] = ['searches', 'schedule', 'language'];

export type DestinationType = 'opensearch' | 'webhook' | 'telegram' | 'email' | 'feed';

export const DESTINATION_TYPES: Record<DestinationType, DestinationTypeDescription> = {
  opensearch: { isAlert: false, needs: ['url'], takes: ['index', 'region', 'secret'] },
  webhook: { isAlert: false, needs: ['url'], takes: ['secret'] },
  telegram: {
    isAlert: true,
    needs: ['chat', 'secret'],
    takes: ['url', ...ALERT_KEYS],
    defaultUrl: 'https://api.telegram.org',
  },
  email: { isAlert: true, needs: ['to', 'from', 'url'], takes: ['secret', ...ALERT_KEYS] },
  feed: { isAlert: false, needs: ['format'], takes: ['shop', 'language'] },
};

/** One pass through every existing row, and the changes that follow it. An alert's has only the changes. */
export interface Load {
  id: string;
  started_at: Date;
  /** Absent until its first delivery. */
  cursor?: string;
  /** Every existing row has been sent, and what earlier loads left has been removed. */
  complete?: true;
  /** The receiver may hold rows of an earlier load. */
  follows_another?: boolean;
  /** What the receiver called itself. Another one has none of the rows. */
  receiver?: string | undefined;
  /** The version of the exchange rates that its rows were converted or compared by. */
  rates?: string | undefined;
  /** Its cursor in each collection whose names its rows show. */
  linked?: Record<string, string>;
  sent: number;
}

export interface Outage {
  error: Problem;
  since: Date;
  failures: number;
  /** Null once the receiver has said that it is gone. It then waits for a person. */
  not_before: Date | null;
}

export interface DestinationRow extends Destination {
  _id: string;
  /** It comes from destinations.yaml. */
  managed: boolean;
  /** Changes with each edit, which stops a delivery that goes by the old settings. */
  revision: string;
  load: Load;
  lease?: Leased | undefined;
  outage?: Outage | undefined;
  /** The most to send in one request, learnt from those that the receiver found too large. */
  most_bytes?: number | undefined;
  delivered_at?: Date | undefined;
  /** When an alert next looks for matches, a feed is next made, or the relative dates of any other are next applied. */
  send_at?: Date | null | undefined;
  outbox?: QueuedMessage[] | undefined;
  /** It is to be visited even if nothing has changed. */
  asked?: true;
  /** The fields that it names have yet to be found in stored rows. */
  unchecked?: true;
  feed?: Publication | undefined;
}

/** A row that a destination with a selection holds, or has been told of. */
export interface MatchRow {
  _id: string;
  load: string;
  /** For an alert: the cursor from which it found the row. */
  round?: string | undefined;
  /** With `best`: the groups of offers that it was sent as the cheapest of. */
  groups?: string[];
}

export function isAlert({ type }: Pick<Destination, 'type'>): boolean {
  return DESTINATION_TYPES[type].isAlert;
}

export function namesFields({ filters = [], columns = [], compute }: Selection): boolean {
  return filters.length + columns.length > 0 || compute !== undefined;
}

export function addressOf({ type, url }: Pick<Destination, 'type' | 'url'>): string {
  return url ?? DESTINATION_TYPES[type].defaultUrl ?? '';
}

/** A list may be written with commas, too. */
export function recipientsOf({ to = [] }: Pick<Destination, 'to'>): string[] {
  return [to].flat().flatMap((addresses) => addresses.split(/[\s,;]+/).filter(Boolean));
}

export function subscriptionOf({ collection, source }: Destination): Subscription {
  return { collection, sourceId: source };
}

export function indexOf({ id, index }: Destination): string {
  return index ?? id.toLowerCase();
}

import type { Problem } from '../../../shared/base/errors.ts';
import type { LogFields } from '../../../shared/base/telemetry.ts';
import type { FetchEvent } from '../../../shared/model/services.ts';

/** What the stack tells a fetch process: an event to handle, or that a batch of messages is sent or has failed. */
export type ToFetcher =
  | { event: FetchEvent; deadline: number; uri: string; database: string; folder: string; allowedHosts: string[] }
  | { sent: true; error?: string };

/** `waits` says that the fetch is idle until a server answers. `next` is what another fetch is to go on with. */
export type FromFetcher =
  | { send: string[] }
  | { waits: true }
  | { log: 'info' | 'error'; message: string; fields: LogFields }
  | { done: true; problem?: Problem; next?: FetchEvent };

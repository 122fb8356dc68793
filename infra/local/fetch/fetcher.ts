import { performance } from 'node:perf_hooks';
import { handleFetch } from '../../../functions/fetch/handler.ts';
import { problemOf } from '../../../shared/base/errors.ts';
import { SECOND } from '../../../shared/base/limits.ts';
import type { Telemetry } from '../../../shared/base/telemetry.ts';
import type { FetchEvent } from '../../../shared/model/services.ts';
import type { Store } from '../../../shared/model/store.ts';
import { COLLECTIONS } from '../../../shared/operations/open.ts';
import { createStore } from '../../../shared/store/connect.ts';
import { LocalFiles } from '../files.ts';
import { outsideWorld } from '../outside.ts';
import type { FromFetcher, ToFetcher } from './messages.ts';

const NEARLY_IDLE = 0.1;

/** A process that handles one fetch at a time, as a Lambda container does. Whatever kills it takes nothing else along. */
let store: Store | undefined;
let onSent: (error: string | undefined) => void = () => {};

function tell(message: FromFetcher): void {
  process.send?.(message);
}

function send(bodies: string[]): Promise<void> {
  return new Promise((resolve, reject) => {
    onSent = (error) => (error === undefined ? resolve() : reject(new Error(error)));
    tell({ send: bodies });
  });
}

const telemetry: Telemetry = {
  info: (message, fields) => tell({ log: 'info', message, fields }),
  error: (message, fields) => tell({ log: 'error', message, fields }),
  count: () => {},
};

/** Tells the pool of each second that was spent waiting, until the timer is cleared. */
function reportWaiting(): NodeJS.Timeout {
  let before = performance.eventLoopUtilization();
  return setInterval(() => {
    if (performance.eventLoopUtilization(before).utilization < NEARLY_IDLE) tell({ waits: true });
    before = performance.eventLoopUtilization();
  }, SECOND);
}

process.on('disconnect', () => process.exit());
process.on('message', async (message: ToFetcher) => {
  if ('sent' in message) return onSent(message.error);
  const { event, deadline, uri, database, folder, allowedHosts } = message;
  store ??= createStore(uri, COLLECTIONS, {}, database);
  const { network, readSecret } = outsideWorld();
  let next: FetchEvent | undefined;
  const passOn = async (rest: FetchEvent): Promise<void> => {
    next = rest;
  };
  const services = {
    store,
    telemetry,
    readSecret,
    network: { ...network, allowedHosts },
    files: new LocalFiles(folder),
    queue: { send },
    relay: { deadline, isSmall: false, passOn },
  };
  const reporting = reportWaiting();
  const problem = await handleFetch(services, event).then(() => undefined, problemOf);
  clearInterval(reporting);
  tell({ done: true, problem, next });
});

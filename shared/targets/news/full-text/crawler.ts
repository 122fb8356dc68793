import { failure, SluiceError } from '../../../base/errors.ts';
import { DEFAULT_URL_BYTES, MINUTE } from '../../../base/limits.ts';
import { Slots } from '../../../base/slots.ts';
import { SOURCE_SETTINGS } from '../../../model/common-settings.ts';
import type { File } from '../../../model/format.ts';
import { addressesOf } from '../../../model/source.ts';
import type { SupplierContext } from '../../../model/supplier.ts';
import { credentialsFor } from '../../../read/net/credentials.ts';
import { type GetOptions, get, HttpError } from '../../../read/net/get.ts';
import { type Robots, robotsFor } from '../../../read/net/robots.ts';
import { takeNamedLease } from '../../../store/lease.ts';
import type { MarketItem } from '../rows.ts';
import type { Verdict } from './verdict.ts';

/** With one last timeout on top, it leaves a fetch time to send what it has. */
const TIME_FOR_PAGES = 5 * MINUTE;
const HOSTS_AT_ONCE = 6;
const FAILURES_IN_A_ROW = 3;

interface Host {
  slot: Slots;
  asked: number;
  failures: unknown[];
}

/** As opposed to a fault of one page. */
function isHostsFault(error: unknown): boolean {
  if (error instanceof HttpError) return error.status === undefined || error.status === 429;
  return error instanceof SluiceError && error.code === 'TIMEOUT';
}

/** Reads the pages of one run: one at a time for each host, and a few hosts side by side. */
export class Crawler {
  private readonly deadline = Date.now() + TIME_FOR_PAGES;
  private readonly hosts = new Map<string, Host>();
  private readonly slots = new Slots(HOSTS_AT_ONCE);
  private access: Promise<{ request: GetOptions; robots: Robots }> | undefined;

  constructor(private readonly context: SupplierContext) {}

  /** If the page cannot be had, the verdict's fault says why. */
  async read(item: MarketItem): Promise<Verdict> {
    const url = new URL(item.url);
    const host = this.hosts.get(url.host) ?? { slot: new Slots(1), asked: 0, failures: [] };
    this.hosts.set(url.host, host);
    const freeHost = await host.slot.take();
    const freeSlot = await this.slots.take();
    try {
      const file = await this.download(url, host);
      return (await import('./verdict.ts')).judgePage(file, item, this.context.mapping.settings);
    } catch (fault) {
      return { text: '', fault };
    } finally {
      freeSlot();
      freeHost();
    }
  }

  private async download(url: URL, host: Host): Promise<File> {
    if (host.failures.length === FAILURES_IN_A_ROW) throw host.failures.at(-1);
    if (Date.now() > this.deadline) throw failure('no_time_for_page');
    this.access ??= this.prepare();
    const { request, robots } = await this.access;
    const ask = async (): Promise<File | undefined> => {
      await robots.approve(url);
      if (host.asked++ > 0) await robots.pause(url);
      return (await get(url.href, { ...request, approve: robots.approve })).file;
    };
    const { store, trigger } = this.context;
    try {
      // Several feeds of one outlet are fetched by separate processes, so they take turns through the database.
      const file = await (store && trigger
        ? (await takeNamedLease(store, `host:${url.host}`, this.deadline))?.during(ask)
        : ask());
      if (!file) throw failure('no_time_for_page');
      host.failures = [];
      return file;
    } catch (error) {
      host.failures = isHostsFault(error) ? [...host.failures, error] : [];
      throw error;
    }
  }

  /** The credentials are the feed's, and `get` sends them to its origin alone. */
  private async prepare(): Promise<{ request: GetOptions; robots: Robots }> {
    const { services, source } = this.context;
    const { secret, timeoutSeconds = SOURCE_SETTINGS.timeoutSeconds.default } = source.config;
    const [address] = addressesOf(source.config);
    const credentials = secret && address ? await credentialsFor(services, secret, address) : undefined;
    const request = { network: services.network, maxBytes: DEFAULT_URL_BYTES, timeoutSeconds, credentials };
    return { request, robots: robotsFor(request) };
  }
}

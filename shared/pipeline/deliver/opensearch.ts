import { without } from '../../base/compare.ts';
import { failure, type SluiceError } from '../../base/errors.ts';
import { jsonIn } from '../../base/json.ts';
import { addressOf, type Destination, indexOf, type Load, subscriptionOf } from '../../model/destination.ts';
import type { Store } from '../../model/store.ts';
import { HttpError } from '../../read/net/get.ts';
import { pauseOrThrow } from '../../read/net/retry.ts';
import { idsSpelt, rowsOf } from '../../search/any-rows.ts';
import type { Change } from '../../store/follow.ts';
import { filterFor } from '../../store/selection.ts';
import { amazonAccess } from './amazon.ts';
import { Copy } from './copy.ts';
import { Endpoint, type Request } from './endpoint.ts';
import { type IndexMapping, LOAD_FIELD, mappingFor, missingFrom } from './index-mapping.ts';
import { Matches } from './matches.ts';
import type { Connection, Receiver, Refusal } from './receiver.ts';
import { isSelective } from './selector.ts';

/** A catalogue's parameters are fields, and a large one has more than the default 1,000. */
const NEW_INDEX_SETTINGS = { 'index.mapping.total_fields.limit': 10_000 };
/** How many of the oldest rows, and of the newest, show whether the index takes any. */
const TRIAL_ROWS = 20;

interface Fault {
  type?: string;
  reason?: string;
  caused_by?: Fault;
}

interface IndexInfo {
  aliases?: Record<string, { is_write_index?: boolean }>;
  mappings?: Partial<IndexMapping>;
  settings?: { index?: { uuid?: string } };
}

interface BulkAnswer {
  items?: Record<string, { status: number; error?: Fault }>[];
}

function describe({ type, reason, caused_by }: Fault): string {
  return [type, reason, caused_by?.reason].filter(Boolean).join(': ');
}

/** Amazon's own refusals have a `message`, in either case. */
function explain(answer: string): string | undefined {
  const { error, message, Message } = (jsonIn(answer) ?? {}) as { error?: Fault; message?: string; Message?: string };
  return error ? describe(error) : (message ?? Message)?.toString().split('\n')[0];
}

/** An index of OpenSearch or Elasticsearch, or an alias of one. */
class SearchIndex implements Receiver {
  readonly batchSize = 500;

  constructor(
    private readonly store: Store,
    private readonly destination: Destination,
    private readonly endpoint: Endpoint,
  ) {}

  /** An index that exists keeps its own mapping, and only gains what it lacks. */
  async prepare(): Promise<string> {
    const mappings = await mappingFor(this.store, this.destination);
    const indexes = await this.describeIndexes().catch(async (error) => {
      if (!(error instanceof HttpError) || error.status !== 404) throw error;
      await this.create({ settings: NEW_INDEX_SETTINGS, mappings });
      return this.describeIndexes();
    });
    const name = indexOf(this.destination);
    const written = indexes.length === 1 ? indexes[0] : indexes.find(({ aliases }) => aliases?.[name]?.is_write_index);
    const missing = written && missingFrom(written.mappings ?? {}, mappings);
    if (missing) {
      const query = indexes.length === 1 ? undefined : { write_index_only: 'true' };
      await this.call({ method: 'PUT', path: '/_mapping', query, body: JSON.stringify(missing) });
    }
    return indexes.map(({ settings }) => settings?.index?.uuid).join();
  }

  async send(changes: Change[], load: Load): Promise<Refusal[]> {
    const wanted = await this.withoutSharedDeletes(changes);
    const refusals = await this.write(wanted, load);
    const refused = new Set(refusals.map(({ change }) => change));
    const [first] = refusals;
    if (!first || wanted.some((change) => change.row && !refused.has(change))) return refusals;
    // The same kinds of error tell of a bad row and of a broken index, so other rows must show which this is.
    const others = await new Copy(this.store, this.destination).trialRows(TRIAL_ROWS, load);
    if ((await this.write(others, load)).length < others.length) return refusals;
    throw failure('index_refuses_all', { index: indexOf(this.destination), cause: first.reason });
  }

  async removeStale(load: Load): Promise<void> {
    const stale = {
      filter: { prefix: { [LOAD_FIELD]: this.mark('') } },
      must_not: { term: { [LOAD_FIELD]: this.mark(load.id) } },
    };
    await this.call({ method: 'POST', path: '/_refresh' });
    const { timed_out, failures = [] } = await this.call<{ timed_out?: boolean; failures?: unknown[] }>({
      method: 'POST',
      path: '/_delete_by_query',
      // Amazon ignores the parameters in the address of a signed POST.
      body: JSON.stringify({ query: { bool: stale }, conflicts: 'proceed' }),
    });
    if (timed_out || failures.length > 0) throw failure('stale_documents_stay', { origin: this.endpoint.origin });
  }

  private async write(changes: Change[], load: Load): Promise<Refusal[]> {
    const refusals: Refusal[] = [];
    let fruitless = 0;
    for (let waiting = changes; waiting.length > 0; ) {
      const { items } = await this.call<BulkAnswer>({
        method: 'POST',
        path: '/_bulk',
        headers: { 'content-type': 'application/x-ndjson' },
        body: waiting.map((change) => this.bulkLines(change, load)).join(''),
      });
      if (items?.length !== waiting.length) throw this.notAnIndex();

      const again: Change[] = [];
      let trouble: HttpError | undefined;
      for (const [place, change] of waiting.entries()) {
        const { status = 0, error } = Object.values(items[place] ?? {})[0] ?? {};
        if (!error) continue;
        const reason = this.endpoint.quote(describe(error));
        // Anything else, such as a full queue or a blocked index, is no fault of the document's.
        if (status === 400 && error.type !== 'index_closed_exception') refusals.push({ change, reason });
        else {
          again.push(change);
          trouble = this.endpoint.errorFor(status, reason);
        }
      }
      fruitless = again.length < waiting.length ? 0 : fruitless + 1;
      if (trouble) await pauseOrThrow(trouble, Math.max(fruitless, 1), { signal: this.endpoint.stopped });
      waiting = again;
    }
    return refusals;
  }

  /** A row that has left this destination's selection stays in the index while another destination keeps it there. */
  private async withoutSharedDeletes(changes: Change[]): Promise<Change[]> {
    const { store, destination } = this;
    const ids = changes.flatMap(({ id, row }) => (row ? [] : idsSpelt(id)));
    if (ids.length === 0) return changes;
    const { id, type, url, collection } = destination;
    const kept = new Set<string>();
    for (const other of await store.destinations.find({ _id: { $ne: id }, type, url, collection }).toArray()) {
      if (indexOf(other) !== indexOf(destination)) continue;
      const live = { _id: { $in: ids as never[] }, deleted_at: { $exists: false } };
      const filter = { $and: [live, await filterFor(store, subscriptionOf(other))] };
      const followed = (await rowsOf(store, collection).distinct('_id', filter)).map(String);
      for (const held of isSelective(other) ? await new Matches(store, other.load).among(followed) : followed)
        kept.add(held);
    }
    return changes.filter((change) => change.row || !kept.has(change.id));
  }

  private mark(loadId: string): string {
    return `${this.destination.id}/${loadId}`;
  }

  private bulkLines({ id, row }: Change, load: Load): string {
    const lines = row
      ? [{ index: { _id: id } }, { ...without(row, ['_id']), [LOAD_FIELD]: this.mark(load.id) }]
      : [{ delete: { _id: id } }];
    return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  }

  private async describeIndexes(): Promise<IndexInfo[]> {
    const indexes = Object.values(await this.call<Record<string, IndexInfo | null>>({ method: 'GET' }));
    if (indexes.length === 0 || !indexes.every((index) => index?.settings)) throw this.notAnIndex();
    return indexes as IndexInfo[];
  }

  private async create(definition: object): Promise<void> {
    await this.call({ method: 'PUT', body: JSON.stringify(definition) }).catch((error: Error) => {
      // Another destination with the same index got there first.
      if (!error.message.includes('resource_already_exists_exception')) throw error;
    });
  }

  private async call<Answer>({ path = '', ...request }: Request): Promise<Answer> {
    const answer = jsonIn(
      await this.endpoint.call({ ...request, path: `/${indexOf(this.destination)}${path}`, explain }),
    );
    if (!answer) throw this.notAnIndex();
    return answer as Answer;
  }

  private notAnIndex(): SluiceError {
    return failure('not_a_cluster', { origin: this.endpoint.origin });
  }
}

export function open({ services, destination, credentials, stopped }: Connection): Receiver {
  const access = credentials ?? amazonAccess(services, destination);
  const endpoint = new Endpoint(addressOf(destination), services.network, access, stopped);
  return new SearchIndex(services.store, destination, endpoint);
}

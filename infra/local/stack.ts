import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { sqsQueue } from '../../functions/aws/queue.ts';
import { handleDeliver } from '../../functions/deliver/handler.ts';
import { handleSweep } from '../../functions/sweep/handler.ts';
import { messageOf } from '../../shared/base/errors.ts';
import { MINUTE, SECOND } from '../../shared/base/limits.ts';
import type { Telemetry } from '../../shared/base/telemetry.ts';
import type { RunRow } from '../../shared/model/rows/run.ts';
import type { RunRequest, Services } from '../../shared/model/services.ts';
import type { Store } from '../../shared/model/store.ts';
import { doJobs } from '../../shared/operations/jobs/worker.ts';
import { listSources } from '../../shared/operations/sources/registry.ts';
import { resendChunks } from '../../shared/operations/sweep/chunks.ts';
import { reportDeadFetches } from '../../shared/operations/sweep/runs.ts';
import { startDueDeliveries } from '../../shared/pipeline/deliver/wake.ts';
import { runReport } from '../../shared/pipeline/runs.ts';
import { LocalFeeds } from './feeds.ts';
import { FetcherPool } from './fetch/pool.ts';
import { LocalFiles } from './files.ts';
import { awaitFollowers } from './followers.ts';
import { outsideWorld } from './outside.ts';
import { LOCAL_CONTEXT, poll } from './poller.ts';
import type { Resources } from './resources.ts';
import { type LocalSqs, startSqs } from './sqs.ts';
import { Ticker } from './ticker.ts';

const WORKERS = 2;
/** No worker sees a message go to the dead letters, so the queue is asked this often besides. */
const QUEUE_CHECK = 500;

/** The deployed handlers, wired to stand-ins on this machine. */
export class LocalStack {
  readonly services: Services & { files: LocalFiles; feeds: LocalFeeds; schedules: Ticker };
  private readonly background = new Set<Promise<void>>();
  /** Apart from the background work, so that no import waits for them. */
  private readonly deliveries = new Set<Promise<void>>();
  private readonly fetchers: FetcherPool;
  private readonly stopped = new AbortController();
  /** Aborted, and then replaced, when a message has been applied. */
  private nextApplied = new AbortController();

  constructor(
    store: Store,
    telemetry: Telemetry,
    folder: string,
    readonly sqs: LocalSqs,
  ) {
    this.services = {
      store,
      telemetry,
      ...outsideWorld(),
      queue: sqsQueue(sqs.client, sqs.queueUrl, () => 1),
      files: new LocalFiles(folder),
      feeds: new LocalFeeds(store, folder),
      schedules: new Ticker(),
      startFetch: async (event) => this.inBackground('fetch', this.fetchers.fetch(event)),
      startSweep: async (event) => this.inBackground('sweep', handleSweep(this.services, LOCAL_CONTEXT, event)),
      startDelivery: async (event) =>
        this.inBackground('deliver', handleDeliver(this.services, event, this.stopped.signal), this.deliveries),
      sendDigest: async (subject) => telemetry.info(subject, {}),
    };
    this.fetchers = new FetcherPool(this.services, folder);
  }

  static async start(resources: Resources, store: Store, telemetry: Telemetry, folder: string): Promise<LocalStack> {
    const stack = new LocalStack(store, telemetry, folder, await startSqs(resources));
    const wake = (): void => {
      stack.nextApplied.abort();
      stack.nextApplied = new AbortController();
    };
    for (let worker = 0; worker < WORKERS; worker++) void poll(stack.services, stack.sqs, stack.stopped.signal, wake);
    resources.add(() => stack.stop());
    return stack;
  }

  /** Fires schedules and sweeps, as EventBridge does. Other commands may change the sources, so they are read again often. */
  async keepTime(): Promise<void> {
    const { store, schedules, startFetch, startSweep } = this.services;
    await resendChunks(this.services, {});
    this.every(SECOND, async () => Promise.all(schedules.takeDue(new Date()).map(startFetch)));
    this.every(5 * SECOND, async () => schedules.reconcile(await listSources(store)));
    // After a kill -9 of the whole stack, no process was left to say what became of its runs.
    this.every(5 * SECOND, () => reportDeadFetches(this.services, 0, [...this.fetchers.running.keys()]));
    // Asking, unlike being told, also finds what other commands have written.
    this.every(SECOND, () => startDueDeliveries(this.services));
    this.every(MINUTE, startSweep);
    await startSweep();
  }

  /** One run, from fetch until the queue is empty. */
  async run(sourceId: string, asked: Pick<RunRequest, 'upload' | 'runId' | 'force'> = {}): Promise<RunRow | null> {
    const { upload, force, runId = randomUUID() } = asked;
    await this.applyLeftovers(sourceId);
    await this.fetchers.fetch({ sourceId, runId, upload, force, trigger: upload ? 'upload' : 'manual' });
    await this.drained();
    return runReport(this.services.store, runId);
  }

  /** Applies what an interrupted command left, since that took its queue with it. */
  async applyLeftovers(sourceId: string): Promise<void> {
    await resendChunks(this.services, { source_id: sourceId });
    await this.queueEmptied();
  }

  /** Until the queue is empty, and what follows from its writes is stored too. */
  async drained(): Promise<void> {
    await this.queueEmptied();
    // Someone who uses only the command line has no sweep.
    await doJobs(this.services);
    await this.queueEmptied();
    await awaitFollowers(this.services.store);
  }

  private async queueEmptied(): Promise<void> {
    for (;;) {
      while (this.background.size > 0) await Promise.all(this.background);
      // Taken before asking, so that a message which is applied meanwhile ends the wait too.
      const { signal } = this.nextApplied;
      if ((await this.sqs.depth(this.sqs.queueUrl)) === 0) return;
      await sleep(QUEUE_CHECK, undefined, { signal }).catch(() => {});
    }
  }

  private inBackground(name: string, work: Promise<unknown>, tasks: Set<Promise<void>> = this.background): void {
    const report = (error: unknown): void => {
      if (!this.stopped.signal.aborted) this.services.telemetry.error(`${name} failed`, { cause: messageOf(error) });
    };
    const task: Promise<void> = work.then(() => {}, report).finally(() => tasks.delete(task));
    tasks.add(task);
  }

  /** A turn is skipped while the last is at work. Otherwise a slow database would be asked ever more, and never recover. */
  every(period: number, work: () => Promise<unknown>): void {
    let isBusy = false;
    const turn = async (): Promise<void> => {
      isBusy = true;
      try {
        await work();
      } finally {
        isBusy = false;
      }
    };
    const timer = setInterval(() => isBusy || this.inBackground('timer', turn()), period);
    this.stopped.signal.addEventListener('abort', () => clearInterval(timer));
  }

  private async stop(): Promise<void> {
    this.stopped.abort();
    await Promise.all([this.fetchers.stop(), ...this.deliveries]);
  }
}

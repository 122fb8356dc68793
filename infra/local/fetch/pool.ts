import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { messageOf, type Problem, problemFor, SluiceError } from '../../../shared/base/errors.ts';
import { MINUTE } from '../../../shared/base/limits.ts';
import { Slots } from '../../../shared/base/slots.ts';
import type { FetchEvent, Services } from '../../../shared/model/services.ts';
import { reportDeadFetch } from '../../../shared/pipeline/fetch/outage.ts';
import { builtPath } from '../settings.ts';
import type { FromFetcher, ToFetcher } from './messages.ts';

const MOST_WORKING = 8;
/** Fetches that only wait for a slow host take memory, but no turn from the others. */
const MOST_AT_ONCE = 48;
/** As deployed. */
const LONGEST_FETCH = 15 * MINUTE;
const HEAP_MB = 3008;
const KEPT_IDLE = MINUTE;

type Ending = { problem?: Problem | undefined; next?: FetchEvent | undefined; died?: undefined } | { died: Problem };

function deathBy(signal: string | null, isOverdue: boolean): Problem {
  if (isOverdue) return problemFor('fetch_overdue');
  // V8 aborts when the heap is full.
  if (signal === 'SIGABRT') return problemFor('fetch_out_of_memory');
  return problemFor('fetch_stopped', { detail: signal ?? 'it crashed' });
}

/** Runs each fetch in a process of its own, and records the end of one that dies. */
export class FetcherPool {
  /** The runs in progress. */
  readonly running = new Map<string, Promise<void>>();
  private readonly processes = new Set<ChildProcess>();
  private readonly idle = new Map<ChildProcess, NodeJS.Timeout>();
  private readonly working = new Slots(MOST_WORKING);
  private readonly started = new Slots(MOST_AT_ONCE);
  private isStopped = false;

  constructor(
    private readonly services: Services,
    private readonly folder: string,
  ) {}

  fetch(given: FetchEvent): Promise<void> {
    const id = 'previewId' in given ? given.previewId : (given.runId ?? randomUUID());
    const event = 'previewId' in given ? given : { ...given, runId: id };
    const work = this.inTurn((freeSlot) => this.perform(event, id, freeSlot)).finally(() => this.running.delete(id));
    this.running.set(id, work);
    return work;
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    for (const child of this.processes) child.kill();
    await Promise.allSettled(this.running.values());
  }

  private async inTurn(work: (freeSlot: () => void) => Promise<void>): Promise<void> {
    const end = await this.started.take();
    const freeSlot = await this.working.take();
    try {
      if (!this.isStopped) await work(freeSlot);
    } finally {
      freeSlot();
      end();
    }
  }

  private async perform(event: FetchEvent, id: string, freeSlot: () => void): Promise<void> {
    const child = this.takeProcess();
    const ending = await this.handle(child, event, freeSlot);
    if (!ending.died) {
      this.idle.set(child, setTimeout(() => this.idle.delete(child) && child.kill(), KEPT_IDLE).unref());
      if (ending.problem) throw SluiceError.from(ending.problem);
      if (ending.next && !this.isStopped) await this.perform(ending.next, id, freeSlot);
    } else if ('previewId' in event)
      await this.services.store.previews.updateOne({ _id: id }, { $set: { error: ending.died } });
    else await reportDeadFetch(this.services, id, ending.died, true);
  }

  private takeProcess(): ChildProcess {
    for (const [child, timer] of this.idle) {
      clearTimeout(timer);
      this.idle.delete(child);
      return child;
    }
    const child = fork(builtPath('cli', 'fetcher.js'), {
      execArgv: [`--max-old-space-size=${HEAP_MB}`],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.processes.add(child);
    // A message that cannot be sent means that the process is gone, which its exit tells.
    return child
      .on('error', () => {})
      .once('exit', () => {
        this.processes.delete(child);
        this.idle.delete(child);
      });
  }

  private handle(child: ChildProcess, event: FetchEvent, freeSlot: () => void): Promise<Ending> {
    const { store, queue, telemetry, network } = this.services;
    const tell = (message: ToFetcher): boolean => child.send(message);
    let isOverdue = false;
    const timer = setTimeout(() => {
      isOverdue = child.kill('SIGKILL');
    }, LONGEST_FETCH);

    return new Promise((resolve) => {
      const end = (ending: Ending): void => {
        clearTimeout(timer);
        child.off('message', onMessage).off('exit', onExit);
        resolve(ending);
      };
      const onExit = (_code: number | null, signal: string | null): void => end({ died: deathBy(signal, isOverdue) });
      const onMessage = (message: FromFetcher): void => {
        if ('done' in message) end(message);
        else if ('waits' in message) freeSlot();
        else if ('log' in message) telemetry[message.log](message.message, message.fields);
        else
          queue.send(message.send).then(
            () => tell({ sent: true }),
            (error) => tell({ sent: true, error: messageOf(error) }),
          );
      };
      child.on('message', onMessage).on('exit', onExit);
      tell({
        event,
        deadline: Date.now() + LONGEST_FETCH,
        uri: store.uri,
        database: store.db.databaseName,
        folder: this.folder,
        allowedHosts: network.allowedHosts,
      });
    });
  }
}

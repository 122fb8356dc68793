import type { SourceRow } from '../../model/rows/pipeline.ts';
import type { FetchServices, Progress } from '../../model/services.ts';
import type { Packed } from '../chunk.ts';
import { readWithMemo } from './packing.ts';
import type { Plan } from './plan.ts';
import { type Reading, type ReadRequest, readKeys } from './read-source.ts';
import { MOST_LEGS, PassOn, pagingDeadline } from './relay.ts';
import { withBoundSecrets } from './secrets.ts';
import { Sightings } from './sightings.ts';

export type Onward = Pick<Progress, 'from' | 'isConfirming' | 'sightings'>;

/** One fetch's share of a run's pages. Most runs have one leg, which reads them all. */
export class Leg {
  readonly number: number;
  private sightings: Sightings | undefined;

  constructor(
    private readonly services: FetchServices,
    private readonly source: SourceRow,
    private readonly runId: string,
    private readonly progress: Progress | undefined,
  ) {
    this.number = (progress?.legs ?? 0) + 1;
  }

  get isLastAllowed(): boolean {
    return this.number >= MOST_LEGS;
  }

  async read(asked: Pick<ReadRequest<Packed>, 'spool' | 'known' | 'uploadKey' | 'warn'>): Promise<Reading<Packed>> {
    const { services, source } = this;
    const { from, isConfirming } = this.progress ?? {};
    const request = { ...asked, source, from, pagingDeadline: pagingDeadline(services.relay) };
    if (!from) return readWithMemo(services, request);

    const sightings = await this.loadSightings();
    const reading = isConfirming ? await this.goOnConfirming(request) : await readWithMemo(services, request);
    return { ...reading, otherKeys: sightings.keys, complete: reading.complete && sightings.areAll };
  }

  /** Undefined if the run ends here. One whose second read cannot be finished does, and removes nothing. */
  async onward(reading: Reading<Packed>, { unfinished }: Plan): Promise<Onward | undefined> {
    const from = reading.rest ?? unfinished?.rest;
    const isConfirming = reading.isConfirming || unfinished !== undefined;
    if (from && this.isLastAllowed && !isConfirming) throw new PassOn();
    if (!from || this.isLastAllowed) return undefined;

    const sightings = await this.loadSightings();
    for (const read of [reading, unfinished]) await sightings.add(read?.records ?? []);
    return { from, isConfirming, sightings: sightings.parts };
  }

  /** Once the run needs no further leg. */
  async tidyUp(): Promise<void> {
    await this.sightings?.drop();
  }

  private async goOnConfirming(request: Parameters<typeof readKeys>[1]): Promise<Reading<Packed>> {
    const reading = await readKeys(withBoundSecrets(this.services), request);
    await (await this.loadSightings()).add(reading.records);
    const countedAlready = { records: [], repeated: 0, skipped: 0, filtered: 0 };
    return { ...reading, ...countedAlready, readAgain: undefined, isConfirming: true };
  }

  private async loadSightings(): Promise<Sightings> {
    this.sightings ??= await Sightings.load(this.services.store, this.source, this.runId, this.progress?.sightings);
    return this.sightings;
  }
}

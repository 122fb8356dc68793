import { fromNow } from '../../base/limits.ts';
import { type Notice, notice } from '../../base/notices.ts';
import type { Warn } from '../../base/warnings.ts';
import type { HeldSoFar } from '../../model/rows/hold.ts';
import type { RunRow, SourceRow } from '../../model/rows/pipeline.ts';
import type { Progress } from '../../model/services.ts';
import type { Store, Tx } from '../../model/store.ts';
import type { Packed } from '../chunk.ts';
import { type Plan, withAllRemovals } from '../fetch/plan.ts';
import type { Reading } from '../fetch/read-source.ts';
import { QUIET_RUNS_KEPT } from '../runs.ts';
import { beginHold, endHold, isBeingAsked, raiseHold, storeHeldChunks, withContent } from './hold.ts';
import { judgeRun } from './judge.ts';
import { dropUnusedHeldChunks } from './release.ts';

/** Decides whether one run is held, and holds it. */
export class Holder {
  held: HeldSoFar | undefined;
  /** The source's present hold is about the same thing, so this run stores nothing and asks nobody. */
  isRepeat = false;
  private doubts: Notice[] = [];

  constructor(
    private readonly store: Store,
    private readonly source: SourceRow,
    private readonly run: RunRow,
    private readonly progress: Progress | undefined,
    private readonly isForced = false,
  ) {
    this.held = progress?.held;
  }

  /** Returns the plan to send or, if `held` is then set, to hold. */
  async judge(reading: Reading<Packed>, plan: Plan): Promise<Plan> {
    const { store, source, run, progress, isForced } = this;
    // A run that has begun to send these records was judged on them then.
    if (!this.held && (isForced || !progress?.sent)) {
      this.doubts = await judgeRun(store, reading, plan, isForced ? [] : source.state.edited);
      if (this.doubts.length === 0) return plan;
      if (!isForced) this.held = beginHold(source, this.doubts);
    }
    if (this.held) this.isRepeat = isBeingAsked(source, run, this.held);
    return this.held || isForced ? withAllRemovals(plan) : plan;
  }

  async hold(reading: Reading<Packed>, plan: Plan, isLastFetch: boolean, warn: Warn): Promise<void> {
    if (!this.held || this.isRepeat) return;
    const { hold } = this.source.state;
    this.held = withContent(this.held, plan);
    this.isRepeat = isLastFetch && hold?.content === this.held.content;
    if (!this.isRepeat) this.held = await storeHeldChunks(this.store, this.run, reading, plan, this.held);
    else if (hold?.status === 'rejected') warn(notice('rejected_before'));
  }

  /** In the transaction that ends the fetch. Returns what the run's report is to say. */
  async finish(tx: Tx, source: SourceRow): Promise<Partial<RunRow>> {
    const { held, run, doubts } = this;
    if (held && this.isRepeat) {
      const { review_id } = this.source.state.hold ?? {};
      const expires_at = run.trigger === 'schedule' ? fromNow(QUIET_RUNS_KEPT) : run.expires_at;
      return { status: 'held', doubts: held.doubts, review_id, finished_at: new Date(), expires_at };
    }
    await endHold(tx, source, 'A later run has read the source again');
    if (!held) return doubts.length > 0 ? { doubts } : {};
    const { review_id } = await raiseHold(tx, source, run, held);
    return { status: 'held', doubts: held.doubts, review_id, finished_at: new Date() };
  }

  async tidyUp(): Promise<void> {
    if (this.source.state.hold) await dropUnusedHeldChunks(this.store);
  }
}

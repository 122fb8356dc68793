import { isSame } from '../../base/compare.ts';
import { present } from '../../base/lists.ts';
import { notice } from '../../base/notices.ts';
import { type Spool, withSpool } from '../../base/spool.ts';
import { Warnings } from '../../base/warnings.ts';
import { UPKEEP } from '../../model/change.ts';
import type { LastRead, ReadSummary, RunRow, SourceRow } from '../../model/rows/pipeline.ts';
import type { FetchServices, Progress, RunRequest } from '../../model/services.ts';
import type { Tx } from '../../model/store.ts';
import { readRejected } from '../../store/ledger.ts';
import { closeRecovered } from '../../store/reviews.ts';
import { inTransaction } from '../../store/transaction.ts';
import { describeTarget, prunes } from '../../targets/lookup.ts';
import type { Packed } from '../chunk.ts';
import { Holder } from '../hold/holder.ts';
import { keepChoices } from '../upload-choices.ts';
import { warnOfRemovals } from './guard.ts';
import { settingsHash, summaryOf, together, usableLastRead } from './last-read.ts';
import type { SourceLease } from './lease.ts';
import { Leg, type Onward } from './leg.ts';
import { planRun } from './plan.ts';
import type { Reading } from './read-source.ts';
import { PassOn, spoolOptionsFor } from './relay.ts';
import { withBoundSecrets } from './secrets.ts';
import { Sender } from './sender.ts';
import { Supplements } from './supplements.ts';

/** A small fetch holds a ledger of this many rows with ease. */
const SMALL_LEDGER = 50_000;

interface Outcome {
  reading: Reading<Packed>;
  read: ReadSummary;
  /** What the next run may go by. */
  lastRead: LastRead | undefined;
  isLarge: boolean;
  /** Set where pages are left for another fetch. */
  onward?: Onward | undefined;
}

/** One fetch of one source, under its lease. */
export class FetchRun {
  private readonly warnings = new Warnings();
  private readonly sender: Sender;
  private readonly leg: Leg;
  private readonly holder: Holder;
  private readonly progress: Progress | undefined;

  constructor(
    private readonly services: FetchServices,
    private readonly lease: SourceLease,
    private readonly run: RunRow,
    /** As this run reads it, which for an upload may differ from how it is saved. */
    private readonly source: SourceRow,
    { progress, force }: RunRequest,
  ) {
    this.progress = progress;
    this.holder = new Holder(services.store, source, run, progress, force);
    this.sender = new Sender(services, lease, run, progress);
    this.leg = new Leg(services, source, run._id, progress);
  }

  /** Returns how far it got, if another fetch is to go on with the run. */
  async perform(): Promise<Progress | undefined> {
    const { services, progress, sender, leg, holder } = this;
    try {
      const outcome = await withSpool((spool) => this.readAndSend(spool), spoolOptionsFor(services.relay));
      if (outcome.onward)
        return { legs: leg.number, ...outcome.onward, read: outcome.read, held: holder.held, sent: 0 };
      await inTransaction(services.store, UPKEEP, (tx) => this.finish(tx, outcome));
      await leg.tidyUp();
      await holder.tidyUp();
      this.tell(outcome);
      return undefined;
    } catch (error) {
      if (!(error instanceof PassOn) || leg.isLastAllowed) throw error;
      return { ...progress, legs: leg.number, sent: (progress?.sent ?? 0) + sender.sent };
    }
  }

  private async readAndSend(spool: Spool): Promise<Outcome> {
    const { services, run, source, warnings, sender, leg, holder } = this;
    const { store } = services;
    const last = await usableLastRead(store, source);
    const reading = await leg.read({ spool, known: last ?? {}, uploadKey: run.upload?.key, warn: warnings.add });
    const { target, mapping, isUnchanged, notModified, answer, complete } = reading;
    const asRead = summaryOf(reading, warnings.report);
    const context = { services: withBoundSecrets(services), store, source, mapping, trigger: run.trigger };
    const supplements = await Supplements.for(target, { ...context, warn: warnings.add });

    let isLarge = Boolean(source.state.is_large);
    let onward: Onward | undefined;
    if (isUnchanged) {
      sender.found.held = source.state.held?.waiting ?? 0;
      sender.found.rejected = (await readRejected(store, mapping)).length;
      if (!notModified && !last?.complete && prunes(source)) warnings.add(notice('read_incomplete'));
    } else {
      const plan = await holder.judge(reading, await planRun(store, reading, source.state.remap));
      if (!holder.held) await sender.sendPlan(reading, plan, supplements);
      if (!holder.isRepeat) onward = await leg.onward(reading, plan);
      if (holder.held) await holder.hold(reading, plan, !onward, warnings.add);
      else if (!onward) warnOfRemovals(source, plan, sender.found.held, warnings.add);
      isLarge = spool.isOnDisk || plan.ledgerRows > SMALL_LEDGER;
    }
    await sender.sendAgain(reading, await supplements.retried());

    const { rejected, queued } = sender.found;
    const said = {
      ...summaryOf(reading, warnings.report),
      rejected: rejected || undefined,
      queued: queued || undefined,
    };
    if (isUnchanged) {
      const read = together(notModified ? undefined : last?.read, said);
      return { reading, read, isLarge, lastRead: last && { ...last, ...answer } };
    }
    const { ledger_edits } = source.state;
    const lastRead = answer && {
      ...answer,
      settings: settingsHash(source),
      run_id: run._id,
      ledger_edits,
      read: asRead,
      complete,
    };
    return { reading, read: together(this.progress?.read, said), isLarge, lastRead, onward };
  }

  private tell({ reading, read }: Outcome): void {
    const { telemetry } = this.services;
    const { sent, found } = this.sender;
    telemetry.count('RunsFetched', 1);
    telemetry.count('RecordsSent', sent);
    telemetry.info('fetched', {
      source: reading.source.id,
      run: this.run._id,
      records: read.records,
      sent,
      held: found.held,
      notModified: reading.isUnchanged,
    });
  }

  private async finish(tx: Tx, { reading, read, lastRead, isLarge }: Outcome): Promise<void> {
    const { lease, run, holder } = this;
    const { held } = this.sender.found;
    const { store, session } = tx;
    const isHeld = holder.held !== undefined;
    const source = await lease.release(tx, {
      $set: {
        'state.cache': read.queued || isHeld ? undefined : lastRead,
        'state.is_large': isLarge || undefined,
        'state.last_run_at': run.started_at,
        'state.last_success_at': new Date(),
        'state.last_upload_at': run.upload && new Date(run.upload.at),
      },
      $unset: {
        'state.failed_upload': true,
        ...(!run.upload && { 'state.outage': true }),
        ...(!isLarge && { 'state.is_large': true }),
      },
    });
    const { state, updated_at } = source;
    const ended = [state.failed_upload, run.upload ? undefined : state.outage].filter(present);
    await closeRecovered(
      tx,
      ended.map(({ review_id }) => review_id),
      'A later fetch succeeded',
    );
    // An edit made during this run is still to be read, and a part of the source may yet hold rows to carry over.
    const isCarriedOver = reading.complete || describeTarget(reading.source.target).prunes === 'never';
    const edits = { 'state.edited': true as const, ...(isCarriedOver && { 'state.remap': true as const }) };
    if ((state.remap || state.edited) && !isHeld && isSame(updated_at, lease.row.updated_at))
      await store.sources.updateOne({ _id: run.source_id }, { $unset: edits }, { session });
    if (!isHeld) await keepChoices(tx, source, run);

    const result = {
      status: 'applying' as const,
      error: null,
      finished_at: null,
      read,
      filtered: read.filtered ?? 0,
      not_modified: reading.notModified || undefined,
      held: held || undefined,
      ...(await holder.finish(tx, source)),
    };
    await store.runs.updateOne({ _id: run._id }, { $set: result }, { session });
  }
}

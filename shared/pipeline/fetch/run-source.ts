import { randomUUID } from 'node:crypto';
import { SluiceError } from '../../base/errors.ts';
import { shortHash } from '../../base/hash.ts';
import { MINUTE } from '../../base/limits.ts';
import { notice } from '../../base/notices.ts';
import { withSpool } from '../../base/spool.ts';
import { Warnings } from '../../base/warnings.ts';
import type { RunRow } from '../../model/rows/run.ts';
import type { SourceRow } from '../../model/rows/source.ts';
import type { FetchServices, Progress, RunRequest } from '../../model/services.ts';
import type { Store } from '../../model/store.ts';
import { isHeld, PASSED_ON } from '../../store/lease.ts';
import { isDuplicateKey } from '../../store/rows.ts';
import { loadTarget } from '../../targets/lookup.ts';
import { releaseIfApproved } from '../hold/release.ts';
import { newRun, settleRun } from '../runs.ts';
import { carryOnUndo } from '../undo/undo-run.ts';
import { sourceForUpload } from '../upload-choices.ts';
import { type Fetch, numberOf } from './fetch.ts';
import { type SourceLease, takeSourceLease } from './lease.ts';
import { DIED, recordFailure, reportDeadFetch } from './outage.ts';
import { MOST_FETCHES, PassOn, pagingDeadline, spoolOptionsFor } from './relay.ts';
import { withBoundSecrets } from './secrets.ts';
import { performRun } from './steps.ts';

/** A person's run waits its turn. A scheduled one does not, as the running fetch is doing its job. */
const PATIENCE = 2 * MINUTE;
const TERM_ON_THE_WAY = 5 * MINUTE;

function whyNotScheduled({ enabled, state }: SourceRow): string | undefined {
  if (!enabled) return 'it is paused';
  if (state.outage && state.outage.not_before > new Date()) return 'it is backing off after a failure';
  return isHeld(state.lease) ? 'another run has it' : undefined;
}

/** Stores a run, or returns false if it is over. Lambda delivers an event again after a crash, and sometimes for no reason. */
async function beginRun(store: Store, run: RunRow): Promise<boolean> {
  const mayPass = { 'error.code': { $in: ['INTERNAL_ERROR', 'DATABASE_ERROR', 'BUSY'] } };
  try {
    await store.runs.replaceOne({ _id: run._id, $or: [{ status: 'fetching' }, mayPass] }, run, { upsert: true });
    return true;
  } catch (error) {
    if (isDuplicateKey(error)) return false;
    throw error;
  }
}

/** Finishes what was left half done on the source, and gives it as this run is to read it. */
async function prepareSource(services: FetchServices, lease: SourceLease, { upload }: RunRow): Promise<SourceRow> {
  const { store } = services;
  await carryOnUndo(store, lease);
  await releaseIfApproved(services, lease);

  const source = upload ? await sourceForUpload(services, lease.row, upload) : lease.row;
  await (await loadTarget(source.target)).prepareStore?.(store, source.config);
  return source;
}

/** Returns how far the run got, if this fetch lacks the memory or the time for the rest. */
async function performOrStop(fetch: Fetch): Promise<Progress | undefined> {
  try {
    return await withSpool((spool) => performRun(fetch, spool), spoolOptionsFor(fetch.services.relay));
  } catch (error) {
    if (!(error instanceof PassOn) || numberOf(fetch) >= MOST_FETCHES) throw error;
    return { ...fetch.progress, fetches: numberOf(fetch), sent: (fetch.progress?.sent ?? 0) + fetch.sent };
  }
}

async function runUnderLease(
  services: FetchServices,
  lease: SourceLease,
  run: RunRow,
  request: RunRequest,
): Promise<void> {
  const { upload } = run;
  const { store } = services;
  const lastUpload = lease.row.state.last_upload_at;
  if (upload && lastUpload && new Date(upload.at) < lastUpload) {
    run.status = 'applying';
    const warnings = new Warnings();
    warnings.add(notice('later_file_imported'));
    run.read = { ...run.read, ...warnings.report };
  }
  if (!(await beginRun(store, run)) || run.status !== 'fetching') {
    await lease.release({ store });
    return;
  }

  let progress: Progress | undefined;
  try {
    const source = await prepareSource(services, lease, run);
    const { force = false, progress: earlier } = request;
    progress = await performOrStop({
      services,
      lease,
      run,
      source,
      force,
      progress: earlier,
      warnings: new Warnings(),
      sent: 0,
    });
  } catch (error) {
    await recordFailure(services, lease, run, error);
    // A fault in the source is for a person or the next schedule. Any other may pass when Lambda tries again.
    if (!(error instanceof SluiceError) || error.code === 'BUSY') throw error;
  }
  if (!progress) return;
  await lease.passOn(TERM_ON_THE_WAY);
  await services.relay?.passOn({ ...request, runId: run._id, progress });
}

/** All around a run: whether it is due, its lease, its failure, and passing it on. `steps.ts` has the run itself. */
export async function runSource(services: FetchServices, request: RunRequest): Promise<void> {
  const { store, telemetry } = services;
  const { sourceId, trigger, scheduledTime } = request;
  const source = await store.sources.findOne({ _id: sourceId });
  const reason = source
    ? trigger === 'schedule' && !request.progress && whyNotScheduled(source)
    : 'it no longer exists';
  if (reason) return telemetry.info('run skipped', { source: sourceId, reason });

  // A fetch that died may have run out of memory.
  const hasDied = Number(source?.state.lease?.until) < Date.now() || source?.state.outage?.error.code === DIED.code;
  if (services.relay?.isSmall && (source?.state.is_large || hasDied)) return services.relay.passOn(request);

  // Until then, a stored row would not be known by its redacted link, and would be stored again.
  if (source?.config.secret) {
    const { carryOnRedaction } = await import('../redact/stored.ts');
    if (!(await carryOnRedaction(services, pagingDeadline(services.relay)))) return services.relay?.passOn(request);
  }

  const runId = request.runId ?? (scheduledTime ? shortHash(sourceId, scheduledTime) : randomUUID());
  const lease = await takeSourceLease(store, sourceId, { runId, waitUntil: Date.now() + PATIENCE });
  try {
    const lapsed = lease.row.state.lease;
    if (lapsed?.run_id && !(lapsed.token === PASSED_ON && lapsed.run_id === runId))
      await reportDeadFetch(services, lapsed.run_id, DIED);
    const run = { ...newRun(runId, sourceId, trigger), target: lease.row.target, upload: request.upload };
    await runUnderLease(withBoundSecrets(services), lease, run, request);
  } finally {
    lease.stopRenewing();
  }
  await settleRun(store, runId);
}

import { randomUUID } from 'node:crypto';
import { failureOf, type Problem, SluiceError } from '../../../shared/base/errors.ts';
import { inEnglish } from '../../../shared/base/notices.ts';
import { CHUNK_MODEL } from '../../../shared/model/rows/review.ts';
import type { RunRow } from '../../../shared/model/rows/run.ts';
import { newUploadKey } from '../../../shared/model/uploads.ts';
import { replayFailures } from '../../../shared/operations/replay.ts';
import { viewOf } from '../../../shared/operations/reviews/list.ts';
import { getSource } from '../../../shared/operations/sources/registry.ts';
import { uploadFor } from '../../../shared/operations/sources/uploads.ts';
import { openUserFile } from '../../local/files.ts';
import { type Options, stackOn, storeFor } from '../context.ts';
import { choicesFor, type FileOptions } from '../file-options.ts';
import { CLI_MESSAGES } from '../messages.ts';
import { pickKeys, printRows, printWarnings, say } from '../output.ts';
import { withProgress } from '../progress.ts';
import { describeTable, runSummary } from '../summaries.ts';

function explainHold({ _id, doubts = [], review_id }: RunRow): void {
  say(['The run is held, and nothing was written.', ...doubts.map((doubt) => `  ${inEnglish(doubt)}`)].join('\n'));
  say(`"sluice diff ${_id}" shows what would change.`);
  say(`Decide with "sluice review resolve ${review_id} approve" or "reject", or run it again with --force.`);
}

export async function run(id: string, options: Options & FileOptions & { force?: boolean }): Promise<void> {
  const content = options.file === undefined ? undefined : await openUserFile(options.file);
  const store = await storeFor(options);
  const source = await getSource(store, id);
  const chosen = choicesFor(source.type, options);
  const upload = content && (await uploadFor(source, { key: newUploadKey(), ...chosen }));
  const stack = await stackOn(store);
  if (upload) await stack.services.files.write(upload.key, content);

  const runId = randomUUID();
  const report = await withProgress(store, runId, stack.run(id, { upload, runId, force: options.force }));
  if (!report) throw failureOf(CLI_MESSAGES.removed_meanwhile, { id });
  for (const table of report.read.tables ?? []) say(describeTable(table));
  printWarnings(report);
  const { _id, expires_at: _expiry, ...fields } = report;
  await printRows([{ id: _id, ...fields }], options, () => runSummary(report));
  if (report.error) throw SluiceError.from(report.error);
  if (report.status === 'held') return explainHold(report);

  const failure = await store.review_queue.findOne({
    run_id: runId,
    conflict_type: 'failure',
    model_type: CHUNK_MODEL,
  });
  if (failure && report.failed > 0) {
    const { code, message } = failure.incoming_data as unknown as Problem;
    throw failureOf(CLI_MESSAGES.records_failed, { count: report.failed, cause: message }).coded(code);
  }
  if (report.status !== 'succeeded') throw failureOf(CLI_MESSAGES.records_unwritten);
  const pending = await store.review_queue.countDocuments({ source_id: id, status: 'pending' });
  if (pending > 0) say(`${pending} to review: see "sluice review list".`);
}

export async function replay(options: Options & { source?: string }): Promise<void> {
  const store = await storeFor(options);
  const stack = await stackOn(store);
  const ids = await replayFailures(stack.services, options.source);
  if (ids.length === 0 && options.source !== undefined) await getSource(store, options.source);
  await stack.drained();

  const reviews = await store.review_queue.find({ _id: { $in: ids } }, { projection: { payload: 0 } }).toArray();
  await printRows(reviews.map(viewOf), options, (review) =>
    pickKeys(review, ['id', 'source_id', 'subject', 'status', 'admin_notes']),
  );
  const [failing, ...others] = reviews.filter(({ status }) => status === 'pending');
  if (!failing) return;
  const { code, message: cause, remedy } = failing.incoming_data as unknown as Problem;
  const counts = { count: others.length + 1, among: ids.length };
  throw failureOf(CLI_MESSAGES.replay_failed, { ...counts, cause, remedy }).coded(code);
}

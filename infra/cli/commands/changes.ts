import { differingKeys } from '../../../shared/base/compare.ts';
import { inEnglish } from '../../../shared/base/notices.ts';
import { titleOf } from '../../../shared/model/change.ts';
import { diffOf } from '../../../shared/operations/changes/diff.ts';
import { getRun, undoRun } from '../../../shared/operations/changes/undo.ts';
import { getSource } from '../../../shared/operations/sources/registry.ts';
import { uploadFor } from '../../../shared/operations/sources/uploads.ts';
import { dryRun } from '../../../shared/pipeline/fetch/dry-run.ts';
import { sourceForUpload } from '../../../shared/pipeline/upload-choices.ts';
import type { DiffRow } from '../../../shared/store/diff.ts';
import { allChanges } from '../../../shared/store/follow.ts';
import { openUserFile } from '../../local/files.ts';
import { outsideWorld } from '../../local/outside.ts';
import { localUser } from '../../local/user.ts';
import { type Options, stackOn, storeFor } from '../context.ts';
import { choicesFor, type FileOptions } from '../file-options.ts';
import { pickKeys, print, printRows, printTable, printWarnings, say, warn, writeLines } from '../output.ts';
import { describeTable, runSummary } from '../summaries.ts';

const ROWS_IN_A_TABLE = 200;

function diffSummary({ change, id, before, after }: DiffRow): object {
  const row = after ?? before ?? {};
  const shown = (value: unknown): string => JSON.stringify(value ?? null).slice(0, 40);
  const fields = before && after && change === 'changed' ? differingKeys(before, after) : [];
  const details = fields.map((field) => `${field}: ${shown(before?.[field])} → ${shown(after?.[field])}`);
  return { change, id, row: titleOf(row), details };
}

async function printFirst<Row>(heading: string, rows: Row[], summary: (row: Row) => object): Promise<void> {
  await print(heading);
  await printTable(rows.slice(0, ROWS_IN_A_TABLE).map(summary));
  if (rows.length > ROWS_IN_A_TABLE) say(`These are the first ${ROWS_IN_A_TABLE} of ${rows.length}. --json gives all.`);
}

export async function dryRunCommand(id: string, options: Options & FileOptions & { force?: boolean }): Promise<void> {
  const store = await storeFor(options);
  const saved = await getSource(store, id);
  const chosen = choicesFor(saved.type, options);
  const rows: DiffRow[] = [];
  const services = { store, ...outsideWorld(), files: { read: openUserFile } };
  const source = options.file
    ? await sourceForUpload(services, saved, await uploadFor(saved, { key: options.file, ...chosen }))
    : saved;
  const { counts, read, doubts, tables, warnings, warning_count, rejected_rows, held_rows } = await dryRun(
    services,
    { source, uploadKey: options.file },
    (row) => rows.push(row),
  );
  for (const table of tables) say(describeTable(table));
  printWarnings({ warnings, warning_count });
  for (const doubt of doubts) warn(`the run would be held. ${inEnglish(doubt)}`);

  const report = {
    source_id: id,
    dry_run: true,
    status: doubts.length > 0 && !options.force ? ('held' as const) : ('succeeded' as const),
    error: null,
    read: { ...read, tables },
    ...counts,
    failed: 0,
    warnings,
    warning_count,
    doubts,
    rejected_rows,
    held_rows,
  };
  if (options.json) return writeLines([{ ...report, diff: rows }], (line) => `${JSON.stringify(line)}\n`);
  await printTable([{ ...runSummary(report), status: 'dry run' }]);
  await printFirst('', rows, diffSummary);
  if (held_rows.length > 0) await printFirst('\nA mass removal would ask about these:', held_rows, (row) => row);
  if (rejected_rows.length > 0)
    await printFirst('\nThese would be rejected:', rejected_rows, ({ place, reason }) => ({ place, reason }));
}

export async function diff(runId: string, options: Options): Promise<void> {
  const store = await storeFor(options);
  await printRows((await diffOf(store, await getRun(store, runId))).all(), options, diffSummary);
}

export async function undo(runId: string, options: Options): Promise<void> {
  const store = await storeFor(options);
  const stack = await stackOn(store);
  await stack.applyLeftovers((await getRun(store, runId)).source_id);
  const { source_id, undo: report } = await undoRun(stack.services, runId, localUser());
  await stack.drained();
  const { kept = [], kept_count = 0 } = report ?? {};
  await printRows([{ id: runId, source_id, ...report }], options, (row) =>
    pickKeys(row, ['id', 'source_id', 'restored', 'deleted', 'kept_count']),
  );
  if (options.json || kept_count === 0) return;
  await print(
    `\nThese stay, since they were touched after the run${kept_count > kept.length ? ` (the first ${kept.length})` : ''}:`,
  );
  await printTable(kept);
}

export async function follow(
  collection: string,
  options: Options & { since?: string; source?: string },
): Promise<void> {
  const changes = allChanges(await storeFor(options), {
    collection,
    since: options.since,
    sourceId: options.source,
  });
  await printRows(changes, options, ({ op, id, row, cursor }) => ({ op, id, row: row && titleOf(row), cursor }));
}

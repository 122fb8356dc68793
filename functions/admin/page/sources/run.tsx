import type { JSX } from 'preact';
import { api, path, pollUntil } from '../lib/api.ts';
import { linkTo } from '../lib/route.ts';
import type { AnswerOf, BodyOf } from '../lib/types.ts';
import { Figures } from '../ui/data.tsx';

export type Run = AnswerOf<'GET /runs/:id'>;

export function linkToRun({ id, source_id }: Pick<Run, 'id' | 'source_id'>): string {
  return linkTo(path`sources/${source_id}/runs/${id}`);
}

export function linkToHold(source_id: string, reviewId: string | undefined): string {
  return linkTo('review', { source_id, id: reviewId });
}

export function isGoing({ status }: Pick<Run, 'status'>): boolean {
  return status === 'fetching' || status === 'applying';
}

export type AskedRun = BodyOf<'POST /sources/:id/run'>;

/** Returns once the run is on record, and so has an address. */
export async function startRun(sourceId: string, asked: AskedRun = {}): Promise<Run> {
  const { run_id } = await api('POST /sources/:id/run', { id: sourceId, body: asked });
  return pollUntil(
    () => api('GET /runs/:id', { id: run_id }),
    () => true,
  );
}

export function RunFigures({ run }: { run: Omit<Run, 'read' | 'warnings' | 'notices' | 'undo_refusal'> }): JSX.Element {
  const { added, changed, unchanged, removed, rejected, in_review, waiting, filtered, held, failed } = run;
  return (
    <Figures counts={{ added, changed, unchanged, removed, rejected, in_review, waiting, filtered, held, failed }} />
  );
}

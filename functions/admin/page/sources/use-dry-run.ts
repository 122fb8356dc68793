import { useRef, useState } from 'preact/hooks';
import type { Problem } from '../../portable.ts';
import { api, pollUntil } from '../lib/api.ts';
import { TYPING_PAUSE, useLoad } from '../lib/hooks.ts';
import type { AnswerOf, DryRun } from '../lib/types.ts';
import type { Layout } from '../upload/sheets.tsx';
import type { Definition } from './definition.ts';

interface DryRunRequest {
  source: Definition;
  upload_key?: string;
  /** With it, the file decides its own type. */
  file_name?: string | undefined;
}

export interface DryRunState {
  id: string;
  type: string | undefined;
  result: DryRun | undefined;
  problem: Problem | undefined;
  layout: Layout | undefined;
  /** There is no answer at all yet. */
  isFirst: boolean;
  /** The answer is to the request as it stands now. */
  isCurrent: boolean;
  retry(): void;
}

export async function makeDryRun(request: DryRunRequest, signal?: AbortSignal): Promise<AnswerOf<'GET /previews/:id'>> {
  const { id } = await api('POST /previews', { body: request });
  return pollUntil(
    () => api('GET /previews/:id', { id }),
    ({ result, error }) => Boolean(result ?? error),
    signal,
  );
}

/** Makes a dry run, and another whenever the request has changed. The last answer stays in view meanwhile. */
export function useDryRun(request: DryRunRequest): DryRunState {
  const [attempt, setAttempt] = useState(0);
  const { data, problem, stale } = useLoad((signal) => makeDryRun(request, signal), [request, attempt], TYPING_PAUSE);
  const hasAnswered = useRef(false);
  hasAnswered.current ||= !stale;
  return {
    id: data?.id ?? '',
    type: data?.type,
    result: data?.result,
    problem: problem ?? data?.error,
    layout: data?.result ?? data?.layout,
    isFirst: !hasAnswered.current,
    isCurrent: !stale,
    retry: () => setAttempt(attempt + 1),
  };
}

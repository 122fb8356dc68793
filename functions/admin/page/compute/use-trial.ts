import { useState } from 'preact/hooks';
import type { Problem } from '../../portable.ts';
import { api } from '../lib/api.ts';
import { TYPING_PAUSE, useAction, useLoad } from '../lib/hooks.ts';
import type { AnswerOf } from '../lib/types.ts';
import type { Definition, LastFile } from '../sources/definition.ts';
import { makeDryRun } from '../sources/use-dry-run.ts';

export type Trial = AnswerOf<'POST /previews/:id/compute'>;

/** While one of these is computed, the file need not have a column for it. */
const ASKED_ABOUT = ['title', 'artist', 'price', 'currency', 'quantity'];
const SAMPLE_RECORDS = 20;

export interface TrialState {
  trial: Trial | undefined;
  problem: Problem | undefined;
  isBusy: boolean;
  hasSample: boolean;
  readSample(): void;
}

/** The source is read once, and the expressions are tried on its first records whenever the typing pauses. */
export function useTrial(
  definition: () => Definition,
  file: LastFile | undefined,
  compute: Record<string, string>,
): TrialState {
  const [sample, setSample] = useState<{ id: string; source: Definition; error: Problem | undefined }>();
  const reading = useAction();
  const read = async (): Promise<void> => {
    const { config, type, ...rest } = definition();
    // A half-typed expression must not keep the sample from being read.
    const standIns = Object.fromEntries(
      ASKED_ABOUT.filter((field) => field in compute).map((field) => [field, 'null']),
    );
    const settings = { ...file?.choices, ...config, compute: standIns, maxDocuments: SAMPLE_RECORDS };
    const source = { ...rest, type: file?.type ?? type, config: settings };
    const { id, error } = await makeDryRun({ source, upload_key: file?.key });
    setSample({ id, source, error });
  };

  const { data, problem, stale } = useLoad(
    async () =>
      sample && api('POST /previews/:id/compute', { id: sample.id, body: { source: sample.source, compute } }),
    [sample?.id, compute],
    TYPING_PAUSE,
  );
  return {
    trial: data,
    problem: reading.problem ?? problem ?? (data?.rows.length === 0 ? sample?.error : undefined),
    isBusy: reading.busy || (Boolean(sample) && stale),
    hasSample: Boolean(sample),
    readSample: () => void reading.run(read),
  };
}

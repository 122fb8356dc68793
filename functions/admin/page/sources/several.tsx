import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { batches, type Problem, problemOf } from '../../portable.ts';
import { t } from '../i18n/index.ts';
import type { SourceInfo } from '../lib/use-sources.ts';

/** A new AWS account may run only ten functions at once. */
const AT_ONCE = 3;

export interface Outcome {
  done: number;
  failed: { source: SourceInfo; problem: Problem }[];
}

interface Several {
  /** One that fails stops none of the others. */
  withEach(sources: SourceInfo[], act: (source: SourceInfo) => Promise<unknown>): Promise<Outcome>;
  /** Says how far that has got. The page asks for each in turn, so it must stay open. */
  progressNote: ComponentChildren;
}

/** For an action on several sources. */
export function useSeveral(): Several {
  const [progress, setProgress] = useState<{ done: number; all: number }>();
  const withEach: Several['withEach'] = async (sources, act) => {
    const failed: Outcome['failed'] = [];
    let done = 0;
    for (const batch of batches(sources, AT_ONCE)) {
      setProgress({ done, all: sources.length });
      await Promise.all(
        batch.map((source) => act(source).catch((error) => failed.push({ source, problem: problemOf(error) }))),
      );
      done += batch.length;
    }
    setProgress(undefined);
    return { done: sources.length - failed.length, failed };
  };
  const progressNote = progress && (
    <p class="muted">
      {t('Working…')} {progress.all > 1 && t('{0} of {1}', progress.done, progress.all)}
    </p>
  );
  return { withEach, progressNote };
}

import type { JSX } from 'preact';
import { t } from '../i18n/index.ts';
import type { ReviewDetail } from '../lib/types.ts';
import { Diff } from '../sources/diff.tsx';
import { WrongFile } from '../sources/held-rows.tsx';
import { Figures } from '../ui/data.tsx';

/** For a `suspicious_run` review: what approving would change or, once it is approved, the way back. */
export function HeldRun({ review }: { review: ReviewDetail }): JSX.Element | null {
  const { run_id, source_id, status, model_type, suspicion } = review;
  if (!run_id || !suspicion) return null;
  const { counts } = suspicion;
  if (status === 'approved') return <WrongFile runId={run_id} status={status} />;
  if (status !== 'pending') return null;
  return (
    <section class="stack">
      <h3>{t('What approving would change')}</h3>
      <Figures counts={{ ...counts, rejected: counts.rejected || undefined }} />
      <Diff of="runs" id={run_id} counts={counts} target={model_type} fileName={source_id ?? 'held'} />
    </section>
  );
}

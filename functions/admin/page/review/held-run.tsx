import type { JSX } from 'preact';
import type { Suspicion } from '../../../../shared/model/rows/hold.ts';
import type { ReviewDetail } from '../../api/reviews.ts';
import { t } from '../i18n/index.ts';
import { path, type Wire } from '../lib/api.ts';
import { Diff } from '../sources/diff.tsx';
import { WrongFile } from '../sources/held-rows.tsx';
import { Figures } from '../ui/data.tsx';

/** For a `suspicious_run` review: what approving would change or, once it is approved, the way back. */
export function HeldRun({ review }: { review: Wire<ReviewDetail> }): JSX.Element | null {
  const { run_id, source_id, status, model_type, incoming_data } = review;
  const { counts } = incoming_data as unknown as Suspicion;
  if (!run_id) return null;
  if (status === 'approved') return <WrongFile runId={run_id} status={status} />;
  if (status !== 'pending') return null;
  return (
    <section class="stack">
      <h3>{t('What approving would change')}</h3>
      <Figures counts={{ ...counts, rejected: counts.rejected || undefined }} />
      <Diff route={path`/runs/${run_id}/diff`} counts={counts} target={model_type} fileName={source_id ?? 'held'} />
    </section>
  );
}

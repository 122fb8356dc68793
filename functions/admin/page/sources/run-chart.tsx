import type { JSX } from 'preact';
import { formatTime, t } from '../i18n/index.ts';
import type { SourceInfo } from '../lib/use-sources.ts';
import { runSummary } from './history.tsx';

const SLOT = 8;
const SLOTS = 24;
const HEIGHT = 36;

/**
 * A bar for each run, oldest first, as high as the rows that it wrote.
 * A failed run is a full red bar, and an undone one is hollow.
 */
export function RunChart({ runs }: { runs: SourceInfo['runs'] }): JSX.Element {
  const written = runs.map(({ added, changed, removed }) => added + changed + removed);
  const most = Math.max(1, ...written);
  const failures = runs.filter(({ status }) => status === 'failed').length;
  return (
    <svg
      class="runs"
      viewBox={`0 0 ${SLOT * SLOTS} ${HEIGHT}`}
      role="img"
      aria-label={t('Latest runs: {0}, failed: {1}', runs.length, failures)}
    >
      <line x1={0} x2={SLOT * SLOTS} y1={HEIGHT} y2={HEIGHT} />
      {runs.map((run, age) => {
        const height = run.status === 'failed' ? HEIGHT : 4 + ((HEIGHT - 4) * (written[age] ?? 0)) / most;
        return (
          <rect
            key={run.id}
            class={run.undo ? 'undone' : run.status}
            x={(SLOTS - 1 - age) * SLOT}
            y={HEIGHT - height}
            width={SLOT - 2}
            height={height}
            rx={1.5}
          >
            <title>{`${formatTime(run.started_at)}: ${runSummary(run)}`}</title>
          </rect>
        );
      })}
    </svg>
  );
}

import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { isObject } from '../../portable.ts';
import { formatTime, label, t } from '../i18n/index.ts';
import { reasonText, wordsText } from '../i18n/notices.ts';
import { api } from '../lib/api.ts';
import { useLoad } from '../lib/hooks.ts';
import type { ReviewDetail } from '../lib/types.ts';
import { useSourceNames } from '../lib/use-sources.ts';
import { DoubtList } from '../sources/doubts.tsx';
import { HeldRows } from '../sources/held-rows.tsx';
import { MendMapping } from '../sources/mend-mapping.tsx';
import { FactList, Table, Tag, valueText } from '../ui/data.tsx';
import { Await, ProblemNote } from '../ui/states.tsx';
import { Compare } from './compare.tsx';
import { DecisionBar } from './decision-bar.tsx';
import { HeldFeed } from './held-feed.tsx';
import { HeldRun } from './held-run.tsx';
import { useKeys } from './keys.ts';
import type { Decisions } from './use-decisions.ts';
import { decisionTitles, eventName, isFinal, outcomeName, storedSubjectOf, subjectText } from './words.ts';

const FOLLOWS_A_DECISION = 2000;
const TIME_TO_SEE = 700;

/** The stored reason says that nothing has been done yet, which a decision may have made untrue. */
function reasonOf({ conflict_type, status, reason, incoming_data: data }: ReviewDetail): string {
  if (conflict_type === 'mass_delete' && status === 'approved') return t('Their removal was approved');
  if (conflict_type === 'held_feed' && status !== 'pending')
    return t('The feed had {0} items, and was to have {1}.', Number(data.published), Number(data.items));
  return reasonText({ reason, notice: data.notice });
}

function Cause({ review }: { review: ReviewDetail }): JSX.Element {
  const { conflict_type, incoming_data: data, problem, suspicion, source_id, status } = review;
  if (problem) return <ProblemNote problem={problem} />;
  if (suspicion) return <DoubtList doubts={suspicion.doubts} />;
  return (
    <>
      <p class="notice warn">
        {conflict_type === 'mass_delete' && (
          <strong>{t('{0} of {1} rows are no longer in the source', Number(data.missing), Number(data.stored))}</strong>
        )}
        {reasonOf(review)}
      </p>
      {isObject(data.record) && (
        <FactList
          layout="card grid record"
          facts={Object.entries(data.record).map(([key, value]) => [key, valueText(value).slice(0, 2000)])}
        />
      )}
      {conflict_type === 'held_feed' && status === 'pending' && <HeldFeed />}
      {conflict_type === 'invalid_record' && status === 'pending' && source_id && <MendMapping sourceId={source_id} />}
    </>
  );
}

function History({ review }: { review: ReviewDetail }): JSX.Element {
  return (
    <section>
      <h3>{t('History')}</h3>
      <ol class="history">
        {review.history.map(({ action, by, at, note }) => (
          <li key={at + action}>
            <strong>{label(eventName(action, review))}</strong>{' '}
            <span class="muted">
              {by} · {formatTime(at)}
            </span>{' '}
            {note && <q>{wordsText(note)}</q>}
          </li>
        ))}
      </ol>
    </section>
  );
}

function Body({ review, decisions }: { review: ReviewDetail; decisions: Decisions }): JSX.Element {
  const { id, status, conflict_type, duplicates, waiting, history } = review;
  const [clicked, setChosen] = useState<string>();
  const chosen = (duplicates.find((candidate) => candidate.id === clicked) ?? duplicates[0])?.id;
  useKeys(Object.fromEntries(duplicates.map((candidate, index) => [index + 1, () => setChosen(candidate.id)])));
  const sourceName = useSourceNames();
  const subject = subjectText(review, sourceName);
  // A failure with no source is Sluice's own, and nobody typed it in.
  const origin = review.incoming_data.destination ?? (review.conflict_type === 'failure' ? 'Sluice' : t('Typed in'));
  const sources = [review.source_id, ...(review.also_from ?? [])].map((source) =>
    source ? sourceName(source) : String(origin),
  );
  const isStoredPair = storedSubjectOf(review) !== undefined;
  const offered = review.decisions.filter((one) => (one === 'merge' ? chosen : one !== 'skip' || !isStoredPair));
  const canUndo = review.admin_decision !== null && !isFinal(conflict_type, review.admin_decision);
  return (
    <>
      <header>
        <h2>{subject}</h2>
        <p class="row muted">
          <Tag name={conflict_type} /> {status !== 'pending' && <Tag name={outcomeName(review)} />}
          {[label(review.model_type), sources.join(', '), formatTime(review.created_at)].join(' · ')}
        </p>
      </header>
      {review.dormant && (
        <p class="notice warn">
          {t(
            'This decision has no effect now, since one that it rested on was undone. It holds again if that one is made again.',
          )}
        </p>
      )}
      {duplicates.length > 0 ? (
        <Compare review={review} chosen={chosen} onChoose={setChosen} />
      ) : (
        <Cause review={review} />
      )}
      {status === 'pending' && (
        <DecisionBar
          about={id}
          decisions={offered}
          titles={decisionTitles(review)}
          busy={decisions.busy}
          onDecide={(decision, note) => decisions.decide({ id, subject }, decision, note, chosen)}
        />
      )}
      {canUndo && (
        <div class="row">
          <button
            type="button"
            disabled={decisions.busy}
            onClick={() => decisions.undo([{ id, step: history.length }])}
          >
            {t('Undo this decision')}
          </button>
        </div>
      )}
      {conflict_type === 'suspicious_run' && <HeldRun review={review} />}
      {conflict_type === 'mass_delete' && <HeldRows review={review} />}
      {conflict_type !== 'mass_delete' && waiting.count > 0 && (
        <section>
          <h3>{t('Rows that depend on it: {0}', waiting.count)}</h3>
          <Table name={t('Rows that depend on it: {0}', waiting.count)} rows={waiting.rows} columns={waiting.columns} />
        </section>
      )}
      {history.length > 0 && <History review={review} />}
    </>
  );
}

/** What takes a decided review's place cannot be decided at once, or the second half of a double click would do it. */
function useSeen(shown: string, actedAt: number): boolean {
  const [seen, setSeen] = useState<string>();
  useLayoutEffect(() => {
    if (Date.now() - actedAt > FOLLOWS_A_DECISION) return setSeen(shown);
    const timer = setTimeout(() => setSeen(shown), TIME_TO_SEE);
    return () => clearTimeout(timer);
  }, [shown]);
  return seen === shown;
}

export function Detail({ id, decisions }: { id: string; decisions: Decisions }): JSX.Element {
  const loaded = useLoad(() => api('GET /reviews/:id', { id }), [id, decisions.revision]);
  const shown = `${loaded.data?.id} ${loaded.data?.history.length}`;
  const isSeen = useSeen(shown, decisions.actedAt);
  // While the next review loads, a key must not decide the one still on screen.
  const guarded = { ...decisions, busy: decisions.busy || loaded.stale || !isSeen };
  return (
    <div class="stack" aria-busy={loaded.stale}>
      <Await loaded={loaded}>{(review) => <Body key={review.id} review={review} decisions={guarded} />}</Await>
    </div>
  );
}

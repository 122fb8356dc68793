import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { type Loaded, useAction, useApi, usePaged, useRepeat } from '../lib/hooks.ts';
import { currentRoute, setOpened } from '../lib/route.ts';
import type { ReviewCount } from '../lib/types.ts';
import { toggled } from '../ui/fields.tsx';
import { Empty, List } from '../ui/states.tsx';
import { Bulk } from './bulk.tsx';
import { Detail } from './detail.tsx';
import { countMatching, type Filter, Filters, filterFrom, scopeOf } from './filters.tsx';
import { useKeys } from './keys.ts';
import { Outcome } from './outcome.tsx';
import { Rows } from './rows.tsx';
import { useDecisions } from './use-decisions.ts';

interface QueueProps {
  filter: Filter;
  counts: Loaded<{ items: ReviewCount[] }>;
}

function Queue({ filter, counts }: QueueProps): JSX.Element {
  const { to: _to, ...query } = { ...filter, ...scopeOf(filter) };
  const paged = usePaged('GET /reviews', { query });
  const openId = currentRoute().query.get('id');
  const setOpenId = (id: string | undefined): void => setOpened('id', id);
  const [selectedIds, setSelectedIds] = useState<string[]>([]);
  // Decided rows leave at once, without waiting for the list to load again.
  const [leftIds, setLeftIds] = useState<string[]>([]);
  useEffect(() => setLeftIds([]), [paged.data]);

  const reviews = paged.items.filter(({ id }) => !leftIds.includes(id));
  const selected = reviews.filter(({ id, status }) => status === 'pending' && selectedIds.includes(id));
  const currentId = openId ?? reviews[0]?.id;
  const position = reviews.findIndex(({ id }) => id === currentId);

  const decisions = useDecisions(setOpenId, (decided, reopened) => {
    if (decided.length === 0 && !reopened) return;
    setSelectedIds((ids) => ids.filter((id) => !decided.includes(id)));
    const next = [...reviews.slice(position), ...reviews.toReversed()].find(({ id }) => !decided.includes(id));
    if (filter.status === 'pending') setLeftIds(decided);
    if (reopened || (filter.status === 'pending' && (openId || selected.length === 0))) setOpenId(reopened ?? next?.id);
  });
  const refresh = (): void => [paged, counts].forEach(({ reload }) => void reload());
  useEffect(() => void (decisions.revision > 0 && refresh()), [decisions.revision]);
  // New arrivals are announced, not slipped in under a hand that is about to decide.
  const total = counts.data && countMatching(counts.data.items, filter);
  const [seenTotal, setSeenTotal] = useState<number>();
  useEffect(() => setSeenTotal(undefined), [paged.data]);
  useRepeat(() => {
    setSeenTotal(seenTotal ?? total);
    if (reviews.length === 0) paged.reload();
    counts.reload();
  }, 15_000);

  // At the end of the list, J loads the next page and goes on once that has come.
  const paging = useAction();
  const [lastId, setLastId] = useState<string>();
  const nextId = reviews[position + 1]?.id;
  useEffect(() => {
    if (!nextId || lastId !== currentId) return;
    setOpenId(nextId);
    setLastId(undefined);
  }, [nextId, lastId]);
  const move = (step: number): void => {
    const target = reviews[position + step]?.id;
    setOpenId(target ?? currentId);
    if (target || step < 0 || !paged.more) return;
    setLastId(currentId);
    void paging.run(paged.more);
  };
  useKeys({
    J: () => move(1),
    K: () => move(-1),
    X: () => currentId && setSelectedIds(toggled(selectedIds, currentId)),
    U: () => decisions.last?.undoable.length && decisions.undo(decisions.last.undoable),
    Escape: () => (decisions.problem ? decisions.dismiss() : setSelectedIds([])),
  });

  const isUnfiltered = Object.values(filter).join('') === 'pending';
  const empty = (
    <Empty
      title={t(isUnfiltered ? 'Nothing to review' : 'Nothing matches')}
      hint={isUnfiltered ? t('Doubtful names, bad rows and failures appear here.') : undefined}
    />
  );
  return (
    <>
      {total !== undefined && total > (seenTotal ?? total) && (
        <button type="button" class="more" onClick={refresh}>
          {t('Show new reviews')}
        </button>
      )}
      <div class={`review ${currentId ? '' : 'alone'} ${selected.length > 0 ? 'bulk' : openId ? 'opened' : ''}`}>
        <div class="queue">
          <List paged={{ ...paged, items: reviews }} empty={empty}>
            <Rows
              reviews={reviews}
              currentId={currentId}
              selected={selected.map(({ id }) => id)}
              onOpen={setOpenId}
              onSelect={setSelectedIds}
            />
          </List>
          {currentId && (
            <p class="keys muted">
              <kbd>J</kbd> <kbd>K</kbd> {t('move')} · <kbd>X</kbd> {t('select')} · <kbd>N</kbd> {t('note')} ·{' '}
              <kbd>U</kbd> {t('undo')}
            </p>
          )}
        </div>
        {currentId && (
          <section class="card pane" aria-label={t('Decision')}>
            <button type="button" class="quiet back" onClick={() => setOpenId(undefined)}>
              ← {t('Back to the list')}
            </button>
            {selected.length > 0 ? (
              <Bulk reviews={selected} decisions={decisions} onClear={() => setSelectedIds([])} />
            ) : (
              <Detail id={currentId} decisions={decisions} />
            )}
          </section>
        )}
      </div>
      <Outcome decisions={decisions} />
    </>
  );
}

export function ReviewScreen(): JSX.Element {
  const { query } = currentRoute();
  const filter = filterFrom(query);
  const scope = scopeOf(filter);
  const counts = useApi('GET /reviews/counts', { query: scope });
  // Another filter is another queue: nothing stays open or selected that it may not list.
  return (
    <div class="stack">
      <Filters filter={filter} counts={counts.data?.items} />
      <Queue key={JSON.stringify(filter)} filter={filter} counts={counts} />
    </div>
  );
}

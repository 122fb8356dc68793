import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { MINUTE, SECOND } from '../../portable.ts';
import { language, t } from '../i18n/index.ts';
import { announceChange } from '../lib/api.ts';
import { useApi, useKeptScroll, useReloadWhile, useRepeat } from '../lib/hooks.ts';
import { closeOpened, currentRoute } from '../lib/route.ts';
import { type SourceInfo, useSources } from '../lib/use-sources.ts';
import { AddRatesButton } from '../money/add-rates.tsx';
import { toggled } from '../ui/fields.tsx';
import { Await, Empty } from '../ui/states.tsx';
import { FileActions } from './file-actions.tsx';
import { findSources } from './find.ts';
import { SourceForm } from './form.tsx';
import { linkToHistory } from './history.tsx';
import { choicesIn, ListControls } from './list-controls.tsx';
import { RemoveDialog, RemovedSources } from './remove.tsx';
import { SourceRow } from './row.tsx';
import { isGoing } from './run.tsx';
import { SelectedSources } from './selected.tsx';

/** A run that was asked for takes a moment to be on record. */
const TIME_TO_START = 10 * SECOND;

function isAboutToRun({ next_run_at, updated_at }: SourceInfo): boolean {
  return Date.parse(next_run_at ?? '') <= Date.now() && Date.now() - Date.parse(updated_at) < MINUTE;
}

export function SourceList(): JSX.Element {
  const sources = useSources();
  const removed = useApi('GET /removed-sources', {});
  const { query } = currentRoute();
  const choices = choicesIn(query);
  const shown = findSources(sources.items, choices, language);
  const [open, setOpen] = useState<{ source?: SourceInfo; removing?: boolean }>();
  const mended = sources.items.find(({ id }) => id === query.get('mapping'));
  const [selectedIds, setSelectedIds] = useState<string[]>([]);
  // One that a search hides is not acted on.
  const selected = shown.filter(({ id }) => selectedIds.includes(id));

  const [actedAt, setActedAt] = useState(0);
  const [isOutdated, setOutdated] = useState(false);
  useEffect(() => setOutdated(false), [sources.data, sources.problem]);
  const isAnyRunning = sources.items.some(({ runs }) => runs.some(isGoing));
  const isUnsettled = isAnyRunning || sources.items.some(isAboutToRun) || Date.now() - actedAt < TIME_TO_START;
  // A long list costs the server more, so it is asked for less often.
  useReloadWhile(isUnsettled, sources, 1500 + 20 * sources.items.length);
  useReloadWhile(removed.data?.items.some(({ unfinished }) => unfinished) ?? false, removed, 3000);
  useRepeat(sources.reload, 30_000);
  useEffect(announceChange, [isAnyRunning]);
  useKeptScroll('sources', shown.length > 0);

  const reload = (): void => {
    sources.reload();
    removed.reload();
  };
  const close = (): void => {
    setOpen(undefined);
    reload();
  };
  const rows = (
    <div class="card source-list">
      <SelectedSources
        shown={shown}
        selected={selected}
        isOutdated={isOutdated}
        onSelect={(chosen) => setSelectedIds(chosen.map(({ id }) => id))}
        onChange={() => {
          setActedAt(Date.now());
          setOutdated(true);
          reload();
        }}
      />
      {shown.map((source) => (
        <SourceRow
          key={source.id}
          source={source}
          isAlone={shown.length === 1}
          isSelected={selected.includes(source)}
          onSelect={() => setSelectedIds((ids) => toggled(ids, source.id))}
          onChange={sources.reload}
          onEdit={() => setOpen({ source })}
          onRemove={() => setOpen({ source, removing: true })}
        />
      ))}
    </div>
  );
  const nothing =
    sources.items.length > 0 ? (
      <Empty title={t('Nothing matches')} />
    ) : (
      <Empty title={t('No sources yet')} hint={t('Add a feed by its address, or upload a file.')} />
    );
  return (
    <div class="stack">
      <div class="row source-buttons">
        <button type="button" class="primary" onClick={() => setOpen({})}>
          {t('Add source')}
        </button>
        <AddRatesButton onClose={reload} />
        <a class="button" href={linkToHistory()}>
          {t('Latest runs')}
        </a>
        <FileActions sources={sources.items} onChange={sources.reload} />
      </div>
      {sources.items.length > 0 && <ListControls sources={sources.items} choices={choices} />}
      <Await loaded={sources}>{() => (shown.length > 0 ? rows : nothing)}</Await>
      <RemovedSources all={removed.data?.items ?? []} onChange={removed.reload} />
      {open && !open.removing && <SourceForm source={open.source} onClose={close} />}
      {open?.removing && open.source && <RemoveDialog sources={[open.source]} onClose={close} />}
      {mended && (
        <SourceForm
          source={mended}
          isMending
          onClose={() => {
            closeOpened('mapping');
            reload();
          }}
        />
      )}
    </div>
  );
}

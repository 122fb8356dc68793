import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { announceChange, api } from '../lib/api.ts';
import { useLoad, useRepeat } from '../lib/hooks.ts';
import { useRoute } from '../lib/route.ts';
import { type SourceInfo, useSources } from '../lib/use-sources.ts';
import { Empty, List } from '../ui/states.tsx';
import { SourceCard } from './card.tsx';
import { SourceForm } from './form.tsx';
import { RunHistory } from './history.tsx';
import { RemoveDialog, RemovedSources } from './remove.tsx';
import { isGoing, useReloadWhile } from './run.tsx';
import { RunPage } from './run-page.tsx';
import { Subscriptions } from './subscriptions.tsx';

function SourceList(): JSX.Element {
  const sources = useSources();
  const [open, setOpen] = useState<{ source?: SourceInfo; removing?: boolean }>();
  const removed = useLoad(() => api('GET /removed-sources', {}), []);
  useRepeat(sources.reload, 30_000);
  useReloadWhile(removed.data?.items.some(({ unfinished }) => unfinished) ?? false, removed, 3000);
  const isAnyRunning = sources.items.some(({ runs }) => runs.some(isGoing));
  useReloadWhile(isAnyRunning, sources, 1500);
  useEffect(announceChange, [isAnyRunning]);
  const close = (): void => {
    setOpen(undefined);
    sources.reload();
    removed.reload();
  };
  return (
    <div class="stack narrow">
      <div class="row">
        <button type="button" class="primary" onClick={() => setOpen({})}>
          {t('Add source')}
        </button>
        <Subscriptions hasFeeds={sources.items.some(({ target }) => target === 'news')} onChange={sources.reload} />
      </div>
      <List
        paged={sources}
        empty={<Empty title={t('No sources yet')} hint={t('Add a feed by its address, or upload a file.')} />}
      >
        {sources.items.map((source) => (
          <SourceCard
            key={source.id}
            source={source}
            onChange={sources.reload}
            onEdit={() => setOpen({ source })}
            onRemove={() => setOpen({ source, removing: true })}
          />
        ))}
      </List>
      <RemovedSources all={removed.data?.items ?? []} onChange={removed.reload} />
      {open && !open.removing && <SourceForm source={open.source} onClose={close} />}
      {open?.removing && open.source && <RemoveDialog source={open.source} onClose={close} />}
    </div>
  );
}

export function SourcesScreen(): JSX.Element {
  const [, sourceId, , runId] = useRoute().path;
  if (runId) return <RunPage key={runId} id={runId} />;
  return sourceId ? <RunHistory key={sourceId} sourceId={sourceId} /> : <SourceList />;
}

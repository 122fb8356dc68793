import type { JSX } from 'preact';
import { currentRoute } from '../lib/route.ts';
import { RunHistory } from './history.tsx';
import { SourceList } from './list.tsx';
import { RunPage } from './run-page.tsx';

export function SourcesScreen(): JSX.Element {
  const [, sourceId, part, runId] = currentRoute().path;
  if (runId) return <RunPage key={runId} id={runId} />;
  if (sourceId === 'runs' && !part) return <RunHistory />;
  return sourceId ? <RunHistory key={sourceId} sourceId={sourceId} /> : <SourceList />;
}

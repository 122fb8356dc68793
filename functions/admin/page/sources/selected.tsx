import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Phrase, t } from '../i18n/index.ts';
import { causeText } from '../i18n/notices.ts';
import { api } from '../lib/api.ts';
import { useAction } from '../lib/hooks.ts';
import type { SourceInfo } from '../lib/use-sources.ts';
import { canPause, setPaused } from './actions.ts';
import { EditSeveral } from './edit-several.tsx';
import { RemoveDialog } from './remove.tsx';
import { type Outcome, useSeveral } from './several.tsx';

interface SelectedProps {
  shown: SourceInfo[];
  selected: SourceInfo[];
  /** The list does not show the last action yet, so another would pick the wrong sources. */
  isOutdated: boolean;
  onSelect(sources: SourceInfo[]): void;
  onChange(): void;
}

interface Report extends Outcome {
  phrase: Phrase;
}

function ReportNote({ report: { phrase, done, failed } }: { report: Report }): JSX.Element {
  return (
    <>
      <p class="muted">{t(phrase, done)}</p>
      {failed.length > 0 && (
        <ul class="notice bad">
          {failed.map(({ source, problem }) => (
            <li key={source.id}>
              {source.name}: {causeText(problem)}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

/** The head of the list: selects all that it shows, and acts on those that are selected. */
export function SelectedSources({ shown, selected, isOutdated, onSelect, onChange }: SelectedProps): JSX.Element {
  const action = useAction();
  const [report, setReport] = useState<Report>();
  const { withEach, progressNote } = useSeveral();
  const [dialog, setDialog] = useState<{ removes: boolean; sources: SourceInfo[] }>();
  const perform = (
    phrase: Phrase,
    sources: SourceInfo[],
    act: (source: SourceInfo) => Promise<unknown>,
  ): Promise<void> =>
    action.run(async () => {
      setReport(undefined);
      setReport({ phrase, ...(await withEach(sources, act)) });
      onChange();
    });
  const close = (): void => {
    setDialog(undefined);
    onChange();
  };

  /** A button says so when it applies to only some of the selected. */
  const button = (
    text: Phrase,
    applies: (source: SourceInfo) => unknown,
    act: (sources: SourceInfo[]) => void,
  ): ComponentChildren => {
    const sources = selected.filter(applies);
    const isOff = action.busy || isOutdated || sources.length === 0;
    return (
      <button type="button" aria-disabled={isOff} onClick={() => isOff || act(sources)}>
        {t(text)}
        {sources.length > 0 && sources.length < selected.length && ` (${sources.length})`}
      </button>
    );
  };
  const run = (sources: SourceInfo[]): unknown =>
    perform('Started: {0}', sources, ({ id }) => api('POST /sources/:id/run', { id, body: {} }));
  const pause = (sources: SourceInfo[]): unknown =>
    perform('Paused: {0}', sources, (source) => setPaused(source, true));
  const resume = (sources: SourceInfo[]): unknown =>
    perform('Resumed: {0}', sources, (source) => setPaused(source, false));
  const isEditable = ({ managed }: SourceInfo): boolean => !managed;
  return (
    <section class="selected-sources" aria-label={t('Selected sources')}>
      <label class="row">
        <input
          type="checkbox"
          aria-label={t('Select all shown')}
          checked={selected.length > 0 && selected.length === shown.length}
          indeterminate={selected.length > 0 && selected.length < shown.length}
          onChange={(event) => onSelect(event.currentTarget.checked ? shown : [])}
        />
        {selected.length > 0 ? t('Selected: {0}', selected.length) : t('Sources: {0}', shown.length)}
      </label>
      {selected.length > 0 && (
        <div class="row">
          {button('Run now', ({ config }) => config.url, run)}
          {button('Pause', (source) => source.enabled && canPause(source), pause)}
          {button('Resume', ({ enabled }) => !enabled, resume)}
          {button('Edit', isEditable, (sources) => setDialog({ removes: false, sources }))}
          {button('Remove', isEditable, (sources) => setDialog({ removes: true, sources }))}
        </div>
      )}
      <div role="status">
        {progressNote}
        {report && selected.length > 0 && <ReportNote report={report} />}
      </div>
      {dialog?.removes && <RemoveDialog sources={dialog.sources} onClose={close} />}
      {dialog && !dialog.removes && (
        <EditSeveral
          sources={dialog.sources}
          onSaved={(outcome) => setReport({ phrase: 'Saved: {0}', ...outcome })}
          onClose={close}
        />
      )}
    </section>
  );
}

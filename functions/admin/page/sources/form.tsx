import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { useAction } from '../lib/hooks.ts';
import type { SourceInfo } from '../lib/use-sources.ts';
import { Dialog, Form } from '../ui/dialog.tsx';
import { type Choice, Input, Select, TextArea } from '../ui/fields.tsx';
import { Loading, ProblemNote } from '../ui/states.tsx';
import { Reading } from '../upload/reading.tsx';
import type { Changes } from '../upload/roles.ts';
import { type Definition, definitionOf, targetChoices, typeChoices } from './definition.ts';
import { definitionFrom, draftOf, withAddress, withSettings } from './draft.ts';
import { DryRunView } from './dry-run.tsx';
import { useDryRun } from './use-dry-run.ts';
import { WantedFields } from './wanted.tsx';

const HALF_HOURLY = 'cron(0/30 * * * ? *)';
const KEEP_THE_PREVIEW = ['name', 'schedule', 'type', 'target'];
const BLANK: Definition = {
  id: undefined,
  name: undefined,
  type: 'xml',
  target: 'news',
  schedule: HALF_HOURLY,
  enabled: true,
  config: {},
};

export function scheduleChoices(): Choice[] {
  return [
    ['', t('By hand or by upload')],
    [HALF_HOURLY, t('Every 30 minutes')],
    ['rate(1 hour)', t('Every hour')],
    ['rate(1 day)', t('Every day')],
  ];
}

function SourcePreview({
  definition,
  onChange,
}: {
  definition: Definition;
  onChange(changes: Changes): void;
}): JSX.Element {
  // Typing a name or a schedule is no reason to fetch the address again.
  const [{ name, schedule }] = useState(definition);
  const dryRun = useDryRun({ source: { ...definition, name, schedule } });
  if (dryRun.isFirst) return <Loading text={t('Reading…')} />;
  return (
    <>
      <Reading definition={definition} dryRun={dryRun} onChange={onChange} />
      {dryRun.result && (
        <div class="stack" aria-busy={!dryRun.isCurrent}>
          <DryRunView id={dryRun.id} result={dryRun.result} target={definition.target} />
        </div>
      )}
    </>
  );
}

export function SourceForm({ source, onClose }: { source: SourceInfo | undefined; onClose(): void }): JSX.Element {
  const original = source ? definitionOf(source) : BLANK;
  const [draft, setDraft] = useState(draftOf(original));
  const [isPreviewing, setIsPreviewing] = useState(false);
  const previewing = useAction();
  const bind = (key: string): { value: string; onChange(value: string): void } => ({
    value: draft[key] ?? '',
    onChange(value) {
      setDraft((earlier) =>
        key === 'url' && !source ? withAddress(earlier, value, BLANK.type) : { ...earlier, [key]: value },
      );
      // A half-typed address or setting is not worth fetching.
      if (!KEEP_THE_PREVIEW.includes(key)) setIsPreviewing(false);
    },
  });

  const definition = (): Definition => definitionFrom(draft, original);
  const change = (changes: Changes): void => setDraft(withSettings(draft, changes));
  const startPreview = async (): Promise<void> => {
    // It throws here, where the fault can be shown.
    definition();
    setIsPreviewing(true);
  };
  const save = async (): Promise<void> => {
    // A site's front page is no feed, but reading it shows those that it has.
    if (
      !source &&
      !isPreviewing &&
      draft.target === 'news' &&
      draft.type === 'xml' &&
      /^https?:\/\/[^/?\s]+\/?$/i.test(draft.url ?? '')
    )
      return startPreview();
    const body = definition();
    await (source ? api('PUT /sources/:id', { id: source.id, body }) : api('POST /sources', { body }));
    onClose();
  };

  return (
    <Dialog title={t(source ? 'Edit source' : 'Add source')} onClose={onClose}>
      <Form submit={t('Save')} onSubmit={save}>
        <Input label={t('Address')} required={!source} placeholder="https://" {...bind('url')} />
        <div class="grid">
          <Input label={t('Name')} {...bind('name')} />
          <Select label={t('File type')} choices={typeChoices()} {...bind('type')} />
          <Select label={t('Store as')} choices={targetChoices()} {...bind('target')} />
          <Select label={t('Schedule')} choices={scheduleChoices()} {...bind('schedule')} />
        </div>
        <details>
          <summary>{t('More settings')}</summary>
          <div class="stack">
            <div class="grid">
              <Input label={t('Id')} disabled={Boolean(source)} {...bind('id')} />
              <Input label={t('Own schedule')} placeholder="cron(0 9 * * ? *)" {...bind('schedule')} />
              <Input label={t('Time zone')} placeholder="Asia/Almaty" {...bind('timezone')} />
              <Input label={t('Secret')} placeholder={t('Its name, not the password')} {...bind('secret')} />
              <Input label={t('Time limit, seconds')} type="number" min={0} step="any" {...bind('timeoutSeconds')} />
              <Input label={t('Size limit, MB')} type="number" min={0} step="any" {...bind('megabytes')} />
              <Input label={t('Most pages')} type="number" min={1} {...bind('maxPages')} />
            </div>
            <WantedFields target={draft.target ?? ''} bind={bind} />
            <TextArea label={t('Other settings, as JSON')} rows={5} class="code" {...bind('more')} />
          </div>
        </details>
        {isPreviewing ? (
          <SourcePreview definition={definition()} onChange={change} />
        ) : (
          <div class="row">
            <button type="button" disabled={!draft.url} onClick={() => previewing.run(startPreview)}>
              {t('Preview')}
            </button>
          </div>
        )}
        <ProblemNote problem={previewing.problem} />
      </Form>
    </Dialog>
  );
}

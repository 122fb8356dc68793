import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ComputeEditor } from '../compute/editor.tsx';
import { formatTime, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { linkTo } from '../lib/route.ts';
import type { SourceInfo } from '../lib/use-sources.ts';
import { Dialog, Form } from '../ui/dialog.tsx';
import { type Bind, bindTo, useDraft } from '../ui/draft.ts';
import { Input, Select, TextArea } from '../ui/fields.tsx';
import { ActionButton, Loading } from '../ui/states.tsx';
import { Reading } from '../upload/reading.tsx';
import type { Changes } from '../upload/roles.ts';
import { editSource } from './actions.ts';
import {
  changesTo,
  type Definition,
  definitionOf,
  heeds,
  type LastFile,
  lastFileOf,
  targetChoices,
  typeChoices,
} from './definition.ts';
import { definitionFrom, draftOf, needsPreview, type Wanted, withAddress, withSettings } from './draft.ts';
import { DryRunView } from './dry-run.tsx';
import { FeedCategories } from './feed-categories.tsx';
import { JoinedFiles } from './joined-files.tsx';
import { RequestFields } from './request-fields.tsx';
import { HALF_HOURLY, scheduleChoices } from './schedules.ts';
import { useDryRun } from './use-dry-run.ts';
import { WantedFields } from './wanted.tsx';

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

interface PreviewProps {
  definition: Definition;
  /** What to read in place of an address. */
  file: LastFile | undefined;
  bind: Bind<Wanted>;
  onChange(changes: Changes): void;
}

function SourcePreview({ definition, file, bind, onChange }: PreviewProps): JSX.Element {
  // Typing a name or a schedule is no reason to fetch the address again.
  const [{ name, schedule }] = useState(definition);
  const config = { ...file?.choices, ...definition.config };
  const source = { ...definition, name, schedule, config, type: file?.type ?? definition.type };
  const dryRun = useDryRun({ source, upload_key: file?.key });
  if (dryRun.isFirst) return <Loading text={t('Reading…')} />;
  return (
    <>
      {file && (
        <p class="muted">
          {t('This is its file of {0}. What you save applies to the next import.', formatTime(file.at))}{' '}
          <a href={linkTo('upload', { source: definition.id })}>{t('Import this file again')}</a>
        </p>
      )}
      <Reading definition={source} dryRun={dryRun} onChange={onChange} />
      <FeedCategories categories={dryRun.result?.categories} bind={bind} />
      {dryRun.result && (
        <div class="stack" aria-busy={!dryRun.isCurrent}>
          <DryRunView id={dryRun.id} result={dryRun.result} target={definition.target} />
        </div>
      )}
    </>
  );
}

interface FormProps {
  source: SourceInfo | undefined;
  /** A link led here to mend how it is read, so the preview is open. */
  isMending?: boolean;
  onClose(): void;
}

export function SourceForm({ source, isMending = false, onClose }: FormProps): JSX.Element {
  const [original] = useState(source ? definitionOf(source) : BLANK);
  const { draft, change, bind: bindInPreview } = useDraft(draftOf(original));
  const [isPreviewing, setIsPreviewing] = useState(isMending);
  const file = source && !draft.url ? lastFileOf(source) : undefined;

  const bind = bindTo(draft, (changes) => {
    change(changes.url !== undefined && !source ? withAddress(draft, changes.url, BLANK) : changes);
    // A half-typed address or setting is not worth fetching.
    if (!KEEP_THE_PREVIEW.some((key) => key in changes)) setIsPreviewing(false);
  });

  const definition = (): Definition => definitionFrom(draft, original);
  const choose = (changes: Changes): void => change(withSettings(draft, changes));
  const startPreview = async (): Promise<void> => {
    // It throws here, where the fault can be shown.
    definition();
    setIsPreviewing(true);
  };
  const save = async (): Promise<void> => {
    if (!source && !isPreviewing && needsPreview(draft)) return startPreview();
    const body = definition();
    if (source) {
      const { config: _config, ...keys } = changesTo(original, { ...body, name: body.name ?? source.id });
      await editSource(source.id, keys, changesTo(original.config, body.config));
    } else await api('POST /sources', { body });
    onClose();
  };

  return (
    <Dialog title={t(source ? 'Edit source' : 'Add source')} inAddress={isMending} onClose={onClose}>
      <Form submit={t('Save')} onSubmit={save}>
        <Input label={t('Address')} required={!source} placeholder="https://" {...bind('url')} />
        <div class="grid">
          <Input label={t('Name')} {...bind('name')} />
          <Select label={t('File type')} choices={typeChoices()} {...bind('type')} />
          <Select label={t('Store as')} choices={targetChoices()} {...bind('target')} />
          <Select label={t('Schedule')} choices={scheduleChoices(draft.schedule)} {...bind('schedule')} />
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
              <Input label={t('Size limit, MB')} type="number" min={0} step="any" {...bind('maxBytes')} />
              <Input label={t('Most pages')} type="number" min={1} {...bind('maxPages')} />
            </div>
            <WantedFields target={draft.target} bind={bind} />
            <RequestFields bind={bind} />
            <TextArea label={t('Other settings, as JSON')} rows={5} class="code" {...bind('more')} />
          </div>
        </details>
        {(heeds(draft.target, 'join') || draft.join.length > 0) && <JoinedFiles {...bind('join')} />}
        <ComputeEditor
          {...bind('compute')}
          target={draft.target}
          definition={definition}
          file={file}
          canRead={Boolean(draft.url || file)}
        />
        {isPreviewing ? (
          <SourcePreview definition={definition()} file={file} bind={bindInPreview} onChange={choose} />
        ) : (
          <div class="row">
            <ActionButton disabled={!draft.url && !file} work={startPreview}>
              {t('Preview')}
            </ActionButton>
          </div>
        )}
      </Form>
    </Dialog>
  );
}

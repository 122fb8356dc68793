import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { useAction } from '../lib/hooks.ts';
import { type Definition, typeChoices, withChanges } from '../sources/definition.ts';
import { DoubtList } from '../sources/doubts.tsx';
import { DryRunView } from '../sources/dry-run.tsx';
import { useDryRun } from '../sources/use-dry-run.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Select } from '../ui/fields.tsx';
import { Loading, ProblemNote } from '../ui/states.tsx';
import type { Uploaded } from './file.tsx';
import type { Owner } from './owner.tsx';
import { Reading } from './reading.tsx';
import type { Changes } from './roles.ts';

interface ImportProps {
  file: Uploaded;
  owner: Owner;
  /** With `force`, the person has seen why the run would be held. */
  onImport(definition: Definition, force: boolean): Promise<void>;
  onAnotherFile(): void;
}

/** One file on its way in. What is chosen here is about the file, so it outlasts a change of whose file it is. */
export function Import({ file, owner, onImport, onAnotherFile }: ImportProps): JSX.Element {
  const { source } = owner;
  const [changes, setChanges] = useState<Changes>({});
  const [chosenType, setChosenType] = useState('');
  const [isAsking, setIsAsking] = useState(false);
  const importing = useAction();

  // Another type would break the runs from its address.
  const hasOwnType = Boolean(source?.managed || source?.config.url);
  const isTypeOpen = !hasOwnType && !chosenType;
  const typed = { ...owner.definition, ...(!hasOwnType && chosenType && { type: chosenType }) };
  const asked = source?.managed ? typed : withChanges(typed, changes);
  const dryRun = useDryRun({
    source: { ...asked, ...owner.standIn },
    upload_key: file.key,
    file_name: isTypeOpen ? file.name : undefined,
  });
  const definition = { ...asked, type: (isTypeOpen && dryRun.type) || asked.type };
  const { result } = dryRun;
  const hasDoubts = Boolean(result?.doubts.length);
  const start = (): void => {
    setIsAsking(false);
    void importing.run(() => onImport(definition, hasDoubts));
  };

  const foundType = isTypeOpen && typeChoices().find(([type]) => type === dryRun.type)?.[1];
  const automatic = foundType ? t('{0} (found)', foundType) : t('Automatic');
  return (
    <>
      <section class="card stack">
        <div class="row spread">
          <h2>{file.name}</h2>
          <button type="button" class="quiet" onClick={onAnotherFile}>
            {t('Choose another file')}
          </button>
        </div>
        {dryRun.isFirst && <Loading text={t('Reading…')} />}
        {source?.managed && (
          <>
            <p class="muted">{t('This source comes from sources.yaml, which sets how it is read.')}</p>
            <ProblemNote problem={dryRun.problem} retry={dryRun.retry} controls="none" />
          </>
        )}
        {!source?.managed && !dryRun.isFirst && (
          <Reading definition={definition} dryRun={dryRun} onChange={(more) => setChanges({ ...changes, ...more })}>
            <Select
              label={t('File type')}
              value={hasOwnType ? definition.type : chosenType}
              choices={[['', automatic], ...typeChoices()]}
              disabled={hasOwnType}
              hint={hasOwnType ? t('The same as at its address') : undefined}
              onChange={setChosenType}
            />
          </Reading>
        )}
      </section>
      {result && (
        <section class="card stack" aria-busy={!dryRun.isCurrent}>
          <h2>{t('What the import would do')}</h2>
          <DryRunView id={dryRun.id} result={result} target={definition.target}>
            <ProblemNote problem={importing.problem} />
            <div class="row">
              <button
                type="button"
                class={hasDoubts ? undefined : 'primary'}
                disabled={!dryRun.isCurrent || !definition.id || importing.busy}
                onClick={hasDoubts ? () => setIsAsking(true) : start}
              >
                {t(importing.busy ? 'Importing…' : hasDoubts ? 'Import anyway' : 'Import')}
              </button>
              {!definition.id && <span class="muted">{t('Name the seller or source first.')}</span>}
            </div>
          </DryRunView>
        </section>
      )}
      {isAsking && result && (
        <Dialog
          title={t('Import it into “{0}” all the same?', definition.name ?? '')}
          onClose={() => setIsAsking(false)}
        >
          <DoubtList doubts={result.doubts} />
          <div class="row">
            <button type="button" class="primary" onClick={() => setIsAsking(false)}>
              {t('No, go back')}
            </button>
            <button type="button" onClick={start}>
              {t('Yes, import')}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

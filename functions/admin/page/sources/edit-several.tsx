import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SluiceError, unique, withOnly } from '../../portable.ts';
import { label, t } from '../i18n/index.ts';
import type { SourceInfo } from '../lib/use-sources.ts';
import { Dialog, Form } from '../ui/dialog.tsx';
import { useDraft } from '../ui/draft.ts';
import { Checkbox, Input, Select, toggled } from '../ui/fields.tsx';
import { editSource } from './actions.ts';
import { definitionOf, heeds } from './definition.ts';
import { draftOf, USUALLY_WANTED, type Wanted, wantedIn } from './draft.ts';
import { HALF_HOURLY, isHalfHourly, scheduleChoices } from './schedules.ts';
import { type Outcome, useSeveral } from './several.tsx';
import { FilterField, WholeArticles } from './wanted.tsx';

interface EditSeveralProps {
  sources: SourceInfo[];
  onSaved(outcome: Outcome): void;
  onClose(): void;
}

type Draft = Wanted & Record<'schedule' | 'category', string>;

/** A field starts with the value that they all have, or else empty. */
function commonDraft(sources: SourceInfo[]): Draft {
  const drafts = sources.map(
    (source): Record<string, unknown> => ({ ...draftOf(definitionOf(source)), category: source.config.category ?? '' }),
  );
  const common = Object.entries(drafts[0] ?? {}).filter(([key, value]) =>
    drafts.every((draft) => draft[key] === value),
  );
  return { ...USUALLY_WANTED, schedule: HALF_HOURLY, category: '', ...Object.fromEntries(common) };
}

/** Feeds that are read every half hour keep their minute or get one each, so that they are not all read at once. */
function scheduleFor({ schedule }: SourceInfo, position: number, chosen: string): string | null {
  if (!isHalfHourly(chosen)) return chosen || null;
  return isHalfHourly(schedule) ? schedule : `cron(${position % 30}/30 * * * ? *)`;
}

/** Gives several sources the same value for the settings that are ticked, and leaves their others alone. */
export function EditSeveral({ sources, onSaved, onClose }: EditSeveralProps): JSX.Element {
  const { draft, bind } = useDraft(() => commonDraft(sources));
  const [ticked, setTicked] = useState<string[]>([]);
  const { withEach, progressNote } = useSeveral();
  const [target = '', ...otherTargets] = unique(sources.map((source) => source.target));
  const areArticles = otherTargets.length === 0 && heeds(target, 'fullText');

  const save = async (): Promise<void> => {
    const values = { ...wantedIn(draft, target), category: draft.category.trim() || undefined };
    const config = Object.fromEntries(Object.entries(values).filter(([key]) => ticked.includes(key)));
    const outcome = await withEach(sources, (source) => {
      const schedule = scheduleFor(source, sources.indexOf(source), draft.schedule);
      return editSource(source.id, withOnly({ schedule }, ticked), config);
    });
    // What none of them takes is a fault of the form, to be mended there.
    if (outcome.done === 0 && outcome.failed[0]) throw SluiceError.from(outcome.failed[0].problem);
    onSaved(outcome);
    onClose();
  };
  const setting = (key: string, title: string, control: ComponentChildren): JSX.Element => (
    <div class="stack tight">
      <Checkbox
        label={t('Change “{0}”', title)}
        checked={ticked.includes(key)}
        onChange={() => setTicked(toggled(ticked, key))}
      />
      {ticked.includes(key) && <div class="indented">{control}</div>}
    </div>
  );
  return (
    <Dialog title={t('Edit sources: {0}', sources.length)} onClose={onClose}>
      <Form submit={t('Save')} disabled={ticked.length === 0} onSubmit={save}>
        <p>{t('What you tick replaces that setting in each of them. Their other settings stay.')}</p>
        {setting(
          'schedule',
          t('Schedule'),
          <Select label={t('Schedule')} choices={scheduleChoices(draft.schedule)} {...bind('schedule')} />,
        )}
        {areArticles &&
          setting('category', label('category'), <Input label={label('category')} {...bind('category')} />)}
        {areArticles && setting('fullText', t('Whole articles'), <WholeArticles {...bind('fullText')} />)}
        {setting('include', t('Keep only'), <FilterField setting="include" target={target} bind={bind} />)}
        {setting('exclude', t('Leave out'), <FilterField setting="exclude" target={target} bind={bind} />)}
        {progressNote}
      </Form>
    </Dialog>
  );
}

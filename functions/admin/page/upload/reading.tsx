import type { ComponentChildren, JSX } from 'preact';
import { asList, type Notice, type Problem } from '../../portable.ts';
import { t } from '../i18n/index.ts';
import { causeText } from '../i18n/notices.ts';
import { type Definition, settingsHeeded } from '../sources/definition.ts';
import type { DryRunState } from '../sources/use-dry-run.ts';
import { Loading, ProblemNote } from '../ui/states.tsx';
import { FieldControls, MappingControls, readingSettings } from './mapping.tsx';
import { QuestionNote } from './question.tsx';
import type { Changes } from './roles.ts';
import { Sheets } from './sheets.tsx';
import { spellingQuestions } from './spelling.ts';

interface ReadingProps {
  definition: Definition;
  dryRun: DryRunState;
  onChange(changes: Changes): void;
  /** How long the choices last. */
  note?: string;
  /** More controls, to stand before the others. */
  children?: ComponentChildren;
}

function repeatsItsQuestion({ notice }: Problem): boolean {
  const [missing] = asList(notice?.params.missing as Notice[] | undefined);
  return notice?.key === 'several_candidates' || missing?.key === 'column_recognised_as';
}

function Obstacle({ dryRun, onChange }: Pick<ReadingProps, 'dryRun' | 'onChange'>): ComponentChildren {
  const { problem, result, isCurrent, retry } = dryRun;
  if (!problem) {
    return spellingQuestions(result?.notices).map(({ question, values }) => (
      <QuestionNote
        key={question.setting}
        question={question}
        cause={t('These can be read in two ways, and are left empty until you say: {0}', values.join(', '))}
        onChange={onChange}
      />
    ));
  }
  if (!isCurrent) return <Loading text={t('Reading…')} />;
  if (!problem.question?.candidates.length) return <ProblemNote problem={problem} retry={retry} controls="here" />;
  return (
    <QuestionNote
      question={problem.question}
      cause={repeatsItsQuestion(problem) ? undefined : causeText(problem)}
      onChange={onChange}
    />
  );
}

/** What stands in the way of reading a file, and every control that decides how it is read. */
export function Reading({ definition, dryRun, onChange, note, children }: ReadingProps): JSX.Element {
  const { problem, layout } = dryRun;
  const chosen = readingSettings(definition).filter((key) => key !== 'kind' && definition.config[key] !== undefined);
  const isTable = settingsHeeded(definition).includes('headerRow');
  return (
    <>
      <Obstacle dryRun={dryRun} onChange={onChange} />
      {layout && (
        <Sheets layout={layout} definition={definition} asked={problem?.question?.setting} onChange={onChange} />
      )}
      <div class="grid wide">
        {children}
        <MappingControls definition={definition} layout={layout} onChange={onChange} />
      </div>
      {!isTable && <FieldControls definition={definition} onChange={onChange} />}
      {chosen.length > 0 && (
        <div class="row">
          <button type="button" onClick={() => onChange(Object.fromEntries(chosen.map((key) => [key, undefined])))}>
            {t('Forget the choices')}
          </button>
          <span class="muted">{note}</span>
        </div>
      )}
    </>
  );
}

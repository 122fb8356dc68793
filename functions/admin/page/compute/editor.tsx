import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import type { Definition, LastFile } from '../sources/definition.ts';
import type { Bound } from '../ui/draft.ts';
import { type Choice, Select } from '../ui/fields.tsx';
import { ProblemNote } from '../ui/states.tsx';
import { EXAMPLES } from './examples.ts';
import { LineFields } from './line-fields.tsx';
import { computeIn, type Line } from './lines.ts';
import { Results } from './results.tsx';
import { useTrial } from './use-trial.ts';

interface EditorProps extends Bound<Line[]> {
  target: string;
  /** The source as it is typed. It throws while that is none. */
  definition(): Definition;
  /** What to read in place of an address. */
  file: LastFile | undefined;
  canRead: boolean;
}

/** A source's `compute`: a line for each field, and what they give for its first rows. */
export function ComputeEditor({
  value: lines,
  onChange,
  target,
  definition,
  file,
  canRead,
}: EditorProps): JSX.Element | null {
  const finished = lines.filter((line) => line.every((part) => part.trim()));
  const { trial, problem, isBusy, hasSample, readSample } = useTrial(definition, file, computeIn(finished) ?? {});
  const list = useRef<HTMLDivElement>(null);
  /** The line whose expression last had the focus. */
  const current = useRef(-1);
  const examples = EXAMPLES[target];
  if (!examples) return null;

  const add = (line: Line): void => {
    current.current = lines.length;
    onChange([...lines, line]);
  };
  const insert = (name: string): void => {
    const at = lines[current.current] ? current.current : lines.length - 1;
    const area = list.current?.querySelectorAll('textarea')[at];
    area?.setRangeText(name, area.selectionStart, area.selectionEnd, 'end');
    area?.focus();
    if (area) onChange(lines.with(at, [lines[at]?.[0] ?? '', area.value]));
    else add(['', name]);
  };
  const names = (trial?.names ?? []).map(
    ({ name, example }): Choice => [name, example ? `${name} — ${example}` : name],
  );

  return (
    <details onToggle={({ currentTarget }) => currentTarget.open && canRead && !hasSample && readSample()}>
      <summary>
        {t('Computed fields')} {lines.length > 0 && <span class="count">{lines.length}</span>}
      </summary>
      <div class="stack" ref={list} aria-busy={isBusy}>
        <LineFields
          lines={lines}
          faults={trial?.faults}
          onChange={onChange}
          onFocus={(index) => (current.current = index)}
        />
        <ProblemNote problem={problem} />
        {trial && <Results rows={trial.rows} />}
        <div class="grid">
          <Select
            label={t('Start from an example')}
            value=""
            choices={[['', t('Choose…')], ...examples.map(([name]): Choice => [name, t(name)])]}
            onChange={(chosen) => add(examples.find(([name]) => name === chosen)?.[1] ?? ['', ''])}
          />
          <Select
            label={t('Insert a name')}
            value=""
            disabled={names.length === 0}
            choices={[['', t('Choose…')], ...names]}
            onChange={insert}
          />
        </div>
        <div class="row">
          <button type="button" onClick={() => add(['', ''])}>
            {t('Add a field')}
          </button>
          <button type="button" disabled={!canRead} onClick={readSample}>
            {t('Read sample rows')}
          </button>
        </div>
      </div>
    </details>
  );
}

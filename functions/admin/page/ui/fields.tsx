import type { JSX } from 'preact';
import { useId } from 'preact/hooks';

interface FieldProps {
  label: string;
  value: string;
  onChange(value: string): void;
  hint?: string | undefined;
  disabled?: boolean | undefined;
}

export type Choice = [value: string, text: string];

function Labelled({
  label,
  hint,
  control,
}: Pick<FieldProps, 'label' | 'hint'> & { control(ids: object): JSX.Element }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

type InputProps = FieldProps &
  Pick<JSX.InputHTMLAttributes, 'type' | 'required' | 'min' | 'max' | 'step' | 'list' | 'name' | 'placeholder'>;

export function Input({ label, hint, onChange, ...input }: InputProps): JSX.Element {
  return (
    <Labelled
      label={label}
      hint={hint}
      control={(ids) => (
        <input {...ids} {...(input as object)} onInput={(event) => onChange(event.currentTarget.value)} />
      )}
    />
  );
}

export function TextArea({
  label,
  hint,
  onChange,
  ...area
}: FieldProps & { rows?: number; class?: string }): JSX.Element {
  return (
    <Labelled
      label={label}
      hint={hint}
      control={(ids) => (
        <textarea rows={3} {...ids} {...area} onInput={(event) => onChange(event.currentTarget.value)} />
      )}
    />
  );
}

export function Select({
  label,
  hint,
  onChange,
  choices,
  value,
  disabled,
}: FieldProps & { choices: Choice[] }): JSX.Element {
  // A saved value that is not on offer must still show.
  const all: Choice[] = choices.some(([choice]) => choice === value) ? choices : [...choices, [value, value]];
  const control = (ids: object): JSX.Element => (
    <select {...ids} value={value} disabled={disabled} onChange={(event) => onChange(event.currentTarget.value)}>
      {all.map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
  return <Labelled label={label} hint={hint} control={control} />;
}

export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

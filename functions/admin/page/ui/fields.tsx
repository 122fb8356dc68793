import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Bound } from './draft.ts';

interface FieldProps extends Bound<string> {
  label: string;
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
  Pick<
    JSX.InputHTMLAttributes,
    'type' | 'required' | 'min' | 'max' | 'step' | 'list' | 'name' | 'placeholder' | 'inputMode' | 'onKeyDown'
  > & {
    /** Why the value cannot be saved. The browser says so, and holds the form back. */
    fault?: string | undefined;
  };

export function Input({ label, hint, onChange, fault = '', ...input }: InputProps): JSX.Element {
  const element = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => element.current?.setCustomValidity(fault), [fault]);
  return (
    <Labelled
      label={label}
      hint={hint}
      control={(ids) => (
        <input ref={element} {...ids} {...(input as object)} onInput={(event) => onChange(event.currentTarget.value)} />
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
  required,
}: FieldProps & { choices: Choice[]; required?: boolean }): JSX.Element {
  // A saved value that is not on offer must still show.
  const all: Choice[] = choices.some(([choice]) => choice === value) ? choices : [...choices, [value, value]];
  const control = (ids: object): JSX.Element => (
    <select
      {...ids}
      value={value}
      disabled={disabled}
      required={required}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {all.map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
  return <Labelled label={label} hint={hint} control={control} />;
}

interface CheckboxProps {
  label: ComponentChildren;
  title?: string;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, title, onChange, ...input }: CheckboxProps): JSX.Element {
  return (
    <label class="row tick" title={title}>
      <input type="checkbox" {...input} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{label}</span>
    </label>
  );
}

/** The start of a date field's day where the person is. */
export function startOfDay(day: string, daysLater = 0): string | undefined {
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return /^\d{4}-/.test(day) && !Number.isNaN(start.getTime()) ? start.toISOString() : undefined;
}

/** An instant as a date field's value. */
export function dayOf(time: string | number): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

/** The list without the value if it has it, and else with it. */
export function toggled(list: string[], value: string): string[] {
  return list.includes(value) ? list.filter((other) => other !== value) : [...list, value];
}

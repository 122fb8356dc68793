import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isAmbiguousNumber, parseNumber } from '../../portable.ts';
import { t } from '../i18n/index.ts';
import { useTyped } from '../lib/hooks.ts';
import { type Choice, Input, Select } from '../ui/fields.tsx';
import { labelIn, PERIODS } from './filters.tsx';
import { type Answer, changeFilters } from './place.ts';
import { rangesOf } from './toolbar.tsx';

/** The field's range or period, as its filter writes it. */
function valueOn(field: string, filters: string[]): string {
  const values = filters.flatMap((filter) => (filter.startsWith(`${field}=`) ? [filter.slice(field.length + 1)] : []));
  return values.find((value) => value.includes('..') || Object.hasOwn(PERIODS, value)) ?? '';
}

function endsOf(value: string): string[] {
  return value.includes('..') ? value.split('..') : ['', ''];
}

function setValue(field: string, change: (value: string) => string): void {
  changeFilters((filters) => {
    const earlier = valueOn(field, filters);
    const value = change(earlier);
    const others = filters.filter((filter) => filter !== `${field}=${earlier}`);
    return value === '' || value === '..' ? others : [...others, `${field}=${value}`];
  });
}

/** An end of a range as a filter writes it. Undefined if the text is none, as while a year is being typed. */
function readEnd(text: string, isDate: boolean): string | undefined {
  if (!text.trim()) return '';
  if (isDate) return /^[1-9]\d{3}-/.test(text) ? text : undefined;
  const written = parseNumber(text)?.toString();
  // With a further zero, 1.125 cannot be taken for a thousand.
  return written && isAmbiguousNumber(written.replace('-', '')) ? `${written}0` : written;
}

interface EndProps {
  name: 'from' | 'to';
  value: string;
  isDate: boolean;
  onChange(value: string): void;
}

/** It keeps a number as it was typed. A browser's number field would take "299,5" for 2995. */
function End({ name, value, isDate, onChange }: EndProps): JSX.Element {
  const [written, setWritten] = useState(value);
  const [text, setText] = useTyped(written, setWritten);
  const settled = readEnd(written, isDate);
  useEffect(() => void (settled !== undefined && settled !== value && onChange(settled)), [settled]);
  useEffect(() => void (settled !== value && setWritten(value)), [value]);
  const kind = isDate ? ({ type: 'date', max: '9999-12-31' } as const) : ({ inputMode: 'decimal' } as const);
  const hint = settled === undefined && !isDate ? t('Write it like 1500 or 1,5.') : undefined;
  return <Input label={t(name)} {...kind} value={text} hint={hint} onChange={setText} />;
}

interface RangesProps {
  filters: string[];
  currency: string | undefined;
}

function Range({ field, isDate, filters, currency }: RangesProps & { field: string; isDate: boolean }): JSX.Element {
  const value = valueOn(field, filters);
  const periods = Object.entries(PERIODS).map(([period, phrase]): Choice => [period, t(phrase)]);
  return (
    <fieldset>
      <legend>{labelIn(currency, field)}</legend>
      <div class={isDate ? 'range dates' : 'range'}>
        {isDate && (
          <Select
            label={t('Period')}
            value={value.includes('..') ? '' : value}
            choices={[['', '—'], ...periods]}
            onChange={(period) => setValue(field, () => period)}
          />
        )}
        {(['from', 'to'] as const).map((name, at) => (
          <End
            key={name}
            name={name}
            value={endsOf(value)[at] ?? ''}
            isDate={isDate}
            onChange={(end) => setValue(field, (now) => endsOf(now).with(at, end).join('..'))}
          />
        ))}
      </div>
    </fieldset>
  );
}

export function Ranges({ found, filters, currency }: RangesProps & { found: Answer }): JSX.Element {
  return (
    <>
      {rangesOf(found, (field) => valueOn(field, filters) !== '').map((field) => (
        <Range
          key={field}
          field={field}
          isDate={found.shape.types[field] === 'date'}
          filters={filters}
          currency={currency}
        />
      ))}
    </>
  );
}

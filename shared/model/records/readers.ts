import { parseMeasure } from '../../values/measure.ts';
import type { DecimalMark } from '../../values/number.ts';
import { htmlToText } from '../../values/text.ts';
import { type RawValue, textOf, textsOf } from './raw.ts';
import type { Values } from './values.ts';

type Reader = (value: RawValue | undefined, unit?: RawValue) => unknown;

export const READER_NAMES = ['price', 'measure', 'date', 'text'] as const;

/** Sluice's own readers, as an expression's functions. What one cannot read is nothing, and `values` reports it. */
export function readersOf(values: Values): Record<(typeof READER_NAMES)[number], Reader> {
  const decimal = (value: RawValue | undefined): DecimalMark | undefined =>
    typeof value === 'number' ? '.' : values.settings.decimal;
  return {
    price: (value) => values.price({ name: '$price', value }, () => values.settings.currency)?.amount,
    measure(value, unit) {
      const text = textOf(value);
      if (!text) return undefined;
      const number = parseMeasure(text, textOf(unit), decimal(value));
      return number ?? values.unreadable({ name: '$measure', value }, 'not_a_measure') ?? undefined;
    },
    date: (value) => values.date({ name: '$date', value })?.toISOString(),
    text: (value) => (value === undefined ? undefined : htmlToText(textsOf(value).join(' '))),
  };
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { parseNumber } from '../../portable.ts';
import type { Line } from '../compute/lines.ts';
import { language, type Phrase, t } from '../i18n/index.ts';
import type { Bound } from '../ui/draft.ts';
import { type Choice, Input, Select } from '../ui/fields.tsx';
import { type Markup, markupExpression, markupIn } from './markup.ts';

const STEPS = [1, 10, 100, 1000];
const HINTS: Record<string, Phrase> = {
  offers: 'With 0, the feed shows what you pay.',
  items: 'Without a markup, the feed has no prices.',
};

/** The value is the draft's `compute`, whose line for `price` these fields read and write. */
interface MarkupProps extends Bound<Line[]> {
  collection: string;
}

function percentIn(text: string): number | undefined {
  const percent = parseNumber(text.replace('%', '').trim()) ?? undefined;
  return percent !== undefined && percent > -100 && percent <= 100_000 ? percent : undefined;
}

export function MarkupFields({ value: lines, onChange, collection }: MarkupProps): JSX.Element {
  const at = lines.findIndex(([field]) => field.trim() === 'price');
  const markup = markupIn(lines[at]?.[1] ?? '');
  // What was typed is shown until the expression is changed in another way.
  const [typed, setTyped] = useState<{ text: string; percent: number | undefined; step: number }>();
  if (at >= 0 && !markup)
    return <p class="muted">{t('The price has an expression of its own, under “More settings”.')}</p>;

  const written = markup?.percent.toLocaleString(language, { useGrouping: false, maximumFractionDigits: 8 });
  const text = typed && typed.percent === markup?.percent ? typed.text : (written ?? '');
  // An empty field has no expression to hold the rounding, and is empty for a moment whenever it is typed anew.
  const step = markup?.step ?? typed?.step ?? 0;
  const save = (next: Markup | undefined): void => {
    const line: Line[] = next ? [['price', markupExpression(next)]] : [];
    onChange([...lines.slice(0, Math.max(at, 0)), ...line, ...lines.slice(at + 1)]);
  };
  const type = (next: string): void => {
    const percent = percentIn(next);
    // A text that is no number yet leaves the expression as it is.
    const isUnreadable = percent === undefined && next.trim() !== '';
    const changed = percent === undefined ? undefined : { percent, step };
    setTyped({
      text: next,
      step,
      percent: isUnreadable ? markup?.percent : changed && markupIn(markupExpression(changed))?.percent,
    });
    if (!isUnreadable) save(changed);
  };
  const hint = HINTS[collection];
  const steps = STEPS.map((one): Choice => [String(one), one.toLocaleString(language)]);
  return (
    <>
      <Input
        label={t('Markup, %')}
        inputMode="decimal"
        required={collection === 'offers'}
        hint={hint && t(hint)}
        fault={text.trim() && percentIn(text) === undefined ? t('Write it like 30 or 12,5.') : undefined}
        value={text}
        onChange={type}
      />
      <Select
        label={t('Round the price up to')}
        choices={[['0', t('Do not round')], ...steps]}
        disabled={!markup}
        value={String(step)}
        onChange={(chosen) => save({ percent: markup?.percent ?? 0, step: Number(chosen) })}
      />
    </>
  );
}

import type { JSX } from 'preact';
import { asList, isNoneOfThese, type Question } from '../../portable.ts';
import { type Phrase, t } from '../i18n/index.ts';
import { columnText, settingText } from '../i18n/notices.ts';
import { encodingText, settingChoices } from './choices.ts';
import type { Changes } from './roles.ts';

const ASKING: Record<string, Phrase> = {
  priceField: 'Which is the price to pay?',
  quantityField: 'Which column is the stock?',
  titleField: 'Which column is the title?',
  headerRow: 'Which row names the columns?',
  encoding: 'Which of these reads right?',
  url: 'Which of its feeds?',
  type: 'Which type of file is it?',
  itemPath: 'Which list holds the records?',
  decimal: 'How are the numbers written?',
  dateOrder: 'How are the dates written?',
};

function answerText(setting: string, candidate: Question['candidates'][number]): string {
  const { value, label } = candidate;
  if (isNoneOfThese(candidate)) return t('None of these');
  if (setting === 'decimal') return settingChoices().decimal?.find(([mark]) => mark === value)?.[1] ?? label;
  if (setting === 'headerRow') return value === 0 ? t('No header') : t('Row {0}', Number(value));
  if (setting === 'encoding') return encodingText(label);
  if (!setting.endsWith('Field')) return label;
  const [first = '', second] = label.split(' → ');
  if (second) return t('“{0}” where filled, else “{1}”', first, second);
  return asList(value).length > 1 ? label : columnText(label);
}

/** Each answer stands beside the values that it would give. */
export function QuestionNote({
  question: { setting, candidates },
  cause,
  onChange,
}: {
  question: Question;
  cause?: string | undefined;
  onChange(changes: Changes): void;
}): JSX.Element {
  const phrase = ASKING[setting];
  const title = phrase ? t(phrase) : t('Which column is “{0}”?', settingText(setting));
  return (
    <section class="notice warn question" aria-label={title}>
      <strong role="status">{title}</strong>
      {cause && <p>{cause}</p>}
      <div class="answers">
        {candidates.map((candidate) => (
          <button key={candidate.label} type="button" onClick={() => onChange({ [setting]: candidate.value })}>
            <strong>{answerText(setting, candidate)}</strong>
            <span class="muted">{candidate.samples.join(' · ')}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

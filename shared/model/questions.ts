import { failure, type Question, type SluiceError } from '../base/errors.ts';
import { firstOf, matching, sideBySide } from '../base/lists.ts';
import { type Notice, notice, someOf } from '../base/notices.ts';
import { quote } from '../base/warnings.ts';
import type { DecimalMark } from '../values/number.ts';
import { parsePrice } from '../values/price.ts';
import { namesIn } from './records/pick.ts';
import { type RawRecord, textsOf } from './records/raw.ts';

const SAMPLES = 3;
const MOST_CANDIDATES = 30;

export const NONE_OF_THESE: Question['candidates'][number] = { value: null, label: 'none of these', samples: [] };

export function isNoneOfThese({ label, samples }: Question['candidates'][number]): boolean {
  return label === NONE_OF_THESE.label && samples.length === 0;
}

/** The first rows in which any of these columns is filled. */
export function samplesOf(columns: Iterable<string>[], joiner = ', '): string[] {
  const filled = matching(sideBySide(columns), (cells) => cells.some(Boolean));
  return firstOf(filled, SAMPLES).map((cells) => cells.map((cell) => cell?.slice(0, 80) || '–').join(joiner));
}

/** `where` is the subject of the sentence, such as "The file". `hasLists`: a candidate has several values in one record. */
export function askWhichColumn(question: Question, where: Notice, hasLists: boolean = false): SluiceError {
  const { setting, candidates } = question;
  const columns = candidates.filter((candidate) => !isNoneOfThese(candidate));
  const none = candidates.find(isNoneOfThese);
  const single = columns.filter(({ value }) => namesIn(value).length === 1);
  const described = (single.length > 1 ? single : columns).map(
    ({ label, samples }) => quote(label) + (samples.length > 0 ? ` (${samples.join('; ')})` : ''),
  );
  const params = {
    where,
    setting,
    candidates: hasLists ? notice('first_variant_only', { candidates: someOf(described) }) : someOf(described),
    values: someOf(columns.map(({ value }) => JSON.stringify(value))),
  };
  if (question.isOfScale) return failure('price_in_cents', params);
  if (!none) return failure(columns.length > 1 ? 'several_candidates' : 'only_candidate', params).asking(question);
  return failure('unread_candidates', { ...params, none: JSON.stringify(none.value) }).asking(question);
}

/** For candidates whose names say enough. */
export function whichOf(setting: string, names: string[]): Question {
  return {
    setting,
    candidates: names.slice(0, MOST_CANDIDATES).map((name) => ({ value: name, label: name, samples: [] })),
  };
}

/** For a price that is thousands or a fraction, depending on who wrote it. */
export function askWhichDecimal(price: string, place: string): SluiceError {
  const readWith = (decimal: DecimalMark): string => String(parsePrice(price, { decimal })?.amount);
  const candidates = (['.', ','] as const).map((value) => ({ value, label: value, samples: [readWith(value)] }));
  const params = { place, price: quote(price), point: readWith('.'), comma: readWith(',') };
  return failure('ambiguous_price', params).asking({ setting: 'decimal', candidates });
}

/** For records of which nothing would be stored. Any value of the first may be its title. */
export function askWhatToStore({ data }: RawRecord): SluiceError {
  const candidates = Object.entries(data)
    .map(([key, value]) => ({ value: key, label: key, samples: samplesOf([textsOf(value)]) }))
    .filter(({ samples }) => samples.length > 0)
    .slice(0, MOST_CANDIDATES);
  const fields = someOf(Object.keys(data).map(quote), MOST_CANDIDATES);
  return failure('empty_records', { fields }).asking({ setting: 'titleField', candidates });
}

import { asList, present } from '../../base/lists.ts';
import { notice } from '../../base/notices.ts';
import type { Choice } from '../../model/format.ts';
import { askWhichColumn } from '../../model/questions.ts';
import type { Fields } from '../../model/records/fields.ts';
import { isJoinedPath, joinedColumns } from '../../model/records/joined.ts';
import { findColumn } from '../../model/records/pick.ts';
import { type ChosenColumns, type Origin, textOf } from '../../model/records/raw.ts';
import type { Settings } from '../../model/source.ts';
import { chooseColumns, type Needs } from './choose.ts';
import { keysOf } from './keys.ts';

export const MOST_KEYS = 500;

const choices = new WeakMap<Origin, Map<string, Choice>>();

/** Whether the format fixes what each field means, as RSS and YML do. In CSV or plain JSON, the publisher chose the names. */
export const hasOwnVocabulary = ({ dialect }: Origin): boolean => dialect !== 'plain' && dialect !== 'generic';

/** A record that is retried brings the choice made when it was read, and the mapping may have changed since. */
function withEarlierChoice({ chosen }: Choice, earlier: ChosenColumns, headers: string[], settings: Settings): Choice {
  const isMapped = (key: string): boolean => settings[key as keyof Settings] !== undefined;
  const isThere = (columns: string | string[]): boolean =>
    asList(columns).some((one) => findColumn(headers, one) || isJoinedPath(one, settings));
  const found = Object.entries(earlier).filter(([key]) => !isMapped(key));
  const mapped = Object.entries(chosen).filter(([key, columns]) => isMapped(key) && isThere(columns));
  return { chosen: Object.fromEntries([...found, ...mapped]) };
}

function chooseOnce(headers: string[], origin: Origin, settings: Settings, needs: Needs): Choice {
  const byHeaders = chooseColumns(headers, settings, needs);
  const own = origin.chosen ? withEarlierChoice(byHeaders, origin.chosen, headers, settings) : byHeaders;
  return { ...own, chosen: { ...own.chosen, ...joinedColumns(origin, settings, own.chosen) } };
}

/** Records that are no table come one at a time, so only their keys can be judged. Each set of keys is looked at once. */
export function choiceFor({ record: { origin, data }, settings }: Fields, needs: Needs): Choice {
  const headers = origin.columns ?? keysOf(data).slice(0, MOST_KEYS);
  const signature = origin.columns ? '' : headers.join();
  const known = choices.get(origin) ?? new Map<string, Choice>();
  const choice = known.get(signature) ?? chooseOnce(headers, origin, settings, needs);
  choices.set(origin, known.set(signature, choice));
  return choice;
}

/** A table's questions are asked as it is read. Other records raise theirs here, once two candidates differ. */
export function refuseOpenQuestion(fields: Fields, { question }: Choice): void {
  if (!question || fields.record.origin.columns) return;
  const candidates = question.candidates.map((candidate) => {
    const texts = asList(candidate.value).map((name) => textOf(fields.cell(name).value)?.slice(0, 80));
    return { ...candidate, samples: texts.filter(present) };
  });
  const [first, ...others] = candidates.filter(({ value }) => !Array.isArray(value));
  const isSettled = others.every(({ samples }) => samples.length === 0 || samples[0] === first?.samples[0]);
  if (!isSettled || others.length === 0)
    throw askWhichColumn({ ...question, candidates }, notice('the_record', { place: fields.record.place }));
}

import type { Question } from '../../base/errors.ts';
import { asList, holdsForAll, sideBySide } from '../../base/lists.ts';
import type { TableColumn } from '../../model/format.ts';
import { NONE_OF_THESE, samplesOf } from '../../model/questions.ts';
import { isUnheaded } from '../../model/records/pick.ts';
import { isFigure } from '../../values/figure.ts';
import { parsePrice } from '../../values/price.ts';
import { isKnownHeader, type Meaning, meaningOf } from './headers.ts';

const MOST_ANSWERS = 30;

/** A column as a candidate for a role, with the fields of a `TableColumn`. A key of a record has only its name to go by. */
export class Candidate {
  readonly name: string;
  readonly meaning: Meaning;
  /** False for a key. Every test of its values then passes, so its name alone decides. */
  readonly hasCells: boolean;
  readonly cells: Iterable<string> = [];
  readonly values: string[] = [];
  readonly filled: number = 0;
  readonly end: number = 0;
  readonly isLinked?: boolean;

  constructor(column: TableColumn | string) {
    this.hasCells = typeof column !== 'string';
    this.name = typeof column === 'string' ? column : column.name;
    this.meaning = meaningOf(this.name);
    if (this.hasCells) Object.assign(this, column);
  }

  /** How many of its first values differ. */
  get variety(): number {
    return new Set(this.values).size;
  }

  /** Its header names something else that a record may have, such as a label or an id. */
  get hasTextRole(): boolean {
    return Object.keys(this.meaning.ranks).some((role) => role !== 'title' && role !== 'content');
  }

  /** No blank stands above its last value. */
  get isUnbroken(): boolean {
    return this.end === this.filled;
  }

  get isEmpty(): boolean {
    return this.hasCells && this.values.length === 0;
  }

  /** Whether at least this share of its values pass the test, and at least one does. */
  holds(test: (value: string) => boolean, share: number): boolean {
    return !this.hasCells || this.values.filter(test).length >= Math.max(1, this.values.length * share);
  }

  repeats(other: Candidate): boolean {
    if (!this.hasCells || this.end !== other.end) return false;
    return this.isEmpty || everyRow([this, other], ([mine, theirs]) => mine === theirs);
  }
}

/** Whether these columns' cells pass the test in every row of the table. */
export function everyRow(columns: Candidate[], test: (cells: string[]) => boolean): boolean {
  return holdsForAll(sideBySide(columns.map(({ cells }) => cells)), test);
}

/** What was decided for one role. With a question, `columns` is only what to use where nobody can be asked. */
export interface Decision {
  columns: Candidate[];
  question?: Question | undefined;
}

/** A cell's amount, or 0. It serves only to compare columns, so the decimal mark is guessed here and settled later. */
export function amountOf(text: string): number {
  return parsePrice(text, { decimal: /,\d{3}$/.test(text) ? '.' : ',' })?.amount ?? 0;
}

/** Drops each column that has the same cells as an earlier one, since choosing between them changes nothing. */
export function distinct(candidates: Candidate[]): Candidate[] {
  const kept: Candidate[] = [];
  for (const candidate of candidates) if (!kept.some((other) => candidate.repeats(other))) kept.push(candidate);
  return kept;
}

/** The candidates with the lowest rank. */
export function best(candidates: Candidate[], rank: (candidate: Candidate) => number): Candidate[] {
  const lowest = Math.min(...candidates.map(rank));
  return candidates.filter((candidate) => rank(candidate) === lowest);
}

export function settingValue(columns: TableColumn[]): string | string[] {
  const names = columns.map(({ name }) => name);
  return names.length === 1 ? (names[0] as string) : names;
}

/** One column, or several that are read together. */
type Answer = TableColumn | TableColumn[];

export function ask(setting: string, answers: Answer[], joiner = ', '): Question {
  const candidates = answers
    .slice(0, MOST_ANSWERS)
    .map(asList)
    .map((columns) => ({
      value: settingValue(columns),
      label: columns.map(({ name }) => name).join(joiner),
      samples: samplesOf(
        columns.map(({ cells }) => cells),
        joiner,
      ),
    }));
  return { setting, candidates };
}

/** Like `ask`, with "none of these" as an answer too. It is for columns that only look like what is missing. */
export function askOrNone(setting: string, answers: Answer[], joiner?: string): Question {
  return { setting, candidates: [...ask(setting, answers, joiner).candidates, NONE_OF_THESE] };
}

/**
 * A summary beside the table, such as a count for each genre: a column of words and its neighbours, all filled down to
 * one row that is not the table's last.
 */
export function besideTheTable(columns: Candidate[]): Set<Candidate> {
  const beside = new Set<Candidate>();
  const first = columns.findIndex(({ isEmpty }) => !isEmpty);
  const tableEnd = columns[first]?.end ?? 0;

  for (const [index, column] of columns.entries()) {
    const [before, after] = [columns[index - 1], columns[index + 1]];
    if (index <= first || !before || !after) continue;
    if (!columns.slice(index, index + 3).some(({ name }) => isKnownHeader(name)) || column.isEmpty) continue;
    const { end } = column;
    if (end === tableEnd || after.end !== end || !column.isUnbroken || !after.isUnbroken) continue;
    const followsGap = before.isEmpty && isUnheaded(before.name);
    const repeatsHeader = columns.some(({ name }) => column.name === `${name}_2`);
    const isSetApart = followsGap || repeatsHeader || (end > 2 && end < tableEnd / 2);
    const namesGroups = column.variety === column.values.length && column.holds((value) => !isFigure(value), 1);
    if (!isSetApart || !namesGroups) continue;
    for (const member of columns.slice(index)) {
      if (member.end !== end) break;
      beside.add(member);
    }
  }
  return beside;
}

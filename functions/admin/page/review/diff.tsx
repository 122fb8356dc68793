import type { JSX } from 'preact';

const LONGEST_BY_LETTER = 60;
const MOST_PARTS = 400;

function partsOf(text: string, byLetter: boolean): string[] {
  return byLetter ? [...text] : text.split(/(?<= )/).slice(0, MOST_PARTS);
}

/** For each of `own`, whether it is in the longest run of parts that both have in the same order. */
function inCommon(own: string[], other: string[]): boolean[] {
  const lengths = Array.from({ length: own.length + 1 }, () => new Uint16Array(other.length + 1));
  const at = (i: number, j: number): number => lengths[i]?.[j] ?? 0;
  for (let i = own.length - 1; i >= 0; i--) {
    for (let j = other.length - 1; j >= 0; j--) {
      (lengths[i] as Uint16Array)[j] =
        own[i] === other[j] ? at(i + 1, j + 1) + 1 : Math.max(at(i + 1, j), at(i, j + 1));
    }
  }
  let j = 0;
  return own.map((part, i) => {
    while (j < other.length && part !== other[j] && at(i, j + 1) > at(i + 1, j)) j++;
    return part === other[j] && ++j > 0;
  });
}

/** `text`, with what `against` does not have marked: letters in a name, words in anything longer. */
export function Marked({ text, against }: { text: string; against: string }): JSX.Element {
  const byLetter = Math.max(text.length, against.length) <= LONGEST_BY_LETTER;
  const parts = partsOf(text, byLetter);
  const shared = inCommon(parts, partsOf(against, byLetter));
  const runs: { same: boolean | undefined; text: string }[] = [];
  for (const [index, part] of parts.entries()) {
    const last = runs.at(-1);
    if (last && last.same === shared[index]) last.text += part;
    else runs.push({ same: shared[index], text: part });
  }
  return <>{runs.map((run, index) => (run.same ? run.text : <mark key={index}>{run.text}</mark>))}</>;
}

/**
 * Goldmine's grades, which Discogs uses, and the EX that British and Russian sellers put between NM and VG+. A grade between
 * two of these counts as the lower, so that no record is said to be better than its seller says. Everyday words such as
 * "хорошее" or "used" are on no scale.
 */
const WORDINGS = {
  M: `m, m+, mint, s, ss, sealed, still sealed, factory sealed, new, brand new, new sealed, unplayed, новый, новая, новое, новые,
    запечатан, запечатана, запечатано, запечатаны, запечатанный, запечатанная`,
  NM: 'nm, nm+, m-, mint-, near mint, nearmint, nm or m-, like new, as new, как новый, как новая',
  EX: 'ex, ex+, ex++, exc, e, e+, excellent, excellent+, nm-, near mint-',
  'VG+': 'vg+, vg++, vg+++, very good+, ex-, e-, excellent-',
  VG: 'vg, very good',
  'G+': 'g+, g++, good+, vg-, very good-',
  G: 'g, good',
  F: 'f, fair, g-, good-',
  P: 'p, poor',
};

const GRADES = new Map(
  Object.entries(WORDINGS).flatMap(([grade, list]) => list.split(',').map((wording) => [wording.trim(), grade])),
);

const SLEEVE = /sleeve|cover|jacket|конверт\p{L}*|обложк\p{L}*/u;
const LABELS = /media|vinyl|record|dis[ck]|condition|grade|винил\p{L}*|пластинк\p{L}*|диск\p{L}*|состояние|[:.!()]/gu;
const RECORD = '(?:records?|vinyl|dis[ck]s?|media|lp|cd|cassette|tape|(?:пластин|диск|винил|кассет)\\p{L}*)';
const PACKAGING = '(?:sleeve|cover|jacket|box|case|(?:конверт|обложк|коробк)\\p{L}*)';
/** These must be a whole remark, since "no record wear" and "wear on sleeve only" speak of a record that is there. */
const NO_RECORD = new RegExp(
  `^(?:${[
    `(?:no|without|missing|без|нет) ${RECORD}(?: included| inside)?(?::.*)?`,
    `${RECORD} (?:is )?(?:missing|not included|нет|отсутствует)`,
    `(?:only|empty|только|пуст\\p{L}+) (?:the )?${PACKAGING}`,
    `${PACKAGING} only`,
  ].join('|')})$`,
  'u',
);
/** What a Russian keyboard gives for M, E and EX. */
const LOOKALIKES: Record<string, string> = { м: 'm', е: 'e', х: 'x' };

function gradeIn(clause: string): string | undefined {
  const wording = clause
    .replace(LABELS, ' ')
    .replace(/ plus/g, '+')
    .replace(/ minus/g, '-')
    .replace(/^[\s-]+/, '')
    .replace(/(?<!\s)\s+(?=[+-])/g, '')
    .replace(/(?<=\p{L})-(?=\p{L})|\s+/gu, ' ')
    .trim();
  return GRADES.get(wording) ?? GRADES.get(wording.replace(/[мех]/g, (letter) => LOOKALIKES[letter] ?? letter));
}

function lacksRecord(text: string): boolean {
  return text.split(/[()/\\,;|.!]| - /).some((remark) => NO_RECORD.test(remark.trim()));
}

/** The grade of the record itself, if there is one. Of two, as in "NM/VG+", that is the first, unless it is said to be the sleeve's. */
export function readGrade(condition: string | null): string | null {
  const text = (condition ?? '')
    .toLowerCase()
    .replace(/^https?:\/\/schema\.org\//, '')
    .replace(/[–—−]/g, '-')
    .replace(/^n\/m/, 'nm');
  if (lacksRecord(text)) return null;
  const [first = '', second = ''] = text.split(/[/\\,;|]| - (?=\p{L}{5})|(?<=[\p{L}+-]) (?=\p{L}+:)/u);
  const isSleeveFirst = SLEEVE.test(first) && gradeIn(first.replace(SLEEVE, ''));
  const own = isSleeveFirst ? second : first;
  // A remark in brackets, as in "Near Mint (NM or M-)", adds nothing to a grade.
  return gradeIn(own.replace(/\(.*/, '')) ?? gradeIn(own) ?? null;
}

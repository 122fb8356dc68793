import { shortHash } from '../../../base/hash.ts';
import { addTo, present, unique } from '../../../base/lists.ts';
import { inWords } from '../../../base/notices.ts';
import type { Duplicate } from '../../../model/rows/review.ts';
import type { EntityKind } from '../rows.ts';
import { NAME_CONFLICTS, type NameConflict } from '../rows.ts';
import { nameKey } from './key.ts';
import { type Likeness, likeness, type NameForm, rulesFor, spellingsOf } from './likeness.ts';
import type { Rule } from './rules.ts';

const BEST = 5;
const SAME_BARCODE = inWords('same_barcode');
/** More names than this under one key, as with a long series of titles, are not compared one by one. */
const CROWD = 20;
const LONGEST_UNHASHED = 60;

export type NameKind = EntityKind | 'item';

/** An entity's name, or a release's title. */
export interface Name {
  kind: NameKind;
  name: string;
  synonyms: string[];
  /** For an item: titles compete only under the same artists. */
  artist_ids?: string[] | undefined;
  /** For an item: a barcode in common counts under any title and artists. */
  barcodes?: string[] | undefined;
}

export interface KnownName extends Name {
  id: string;
}

export function scopeOf({ kind, artist_ids = [] }: Pick<Name, 'kind' | 'artist_ids'>): string {
  return kind === 'item' ? `item.${shortHash(...artist_ids.toSorted())}` : kind;
}

/** Equal for names that are the same: of one kind, under the same artists, and with one key. */
export function spellingId(name: Omit<Name, 'synonyms'>): string {
  return `${scopeOf(name)}:${nameKey(name.name)}`;
}

/** Keys are short hashes: that keeps the index small, and a chance collision only adds a candidate to compare. */
function hashedKey(scope: string, key: string): string {
  return shortHash(scope, key).slice(0, 12);
}

/** The match key of every row that has this spelling as a name or a synonym. */
export function exactKey(spelling: string): string {
  const end = spelling.indexOf(':');
  return hashedKey(spelling.slice(0, end), `=${spelling.slice(end + 1)}`);
}

function keysOf(name: Name, side: 'stored' | 'asked'): { key: string; rule?: Rule }[] {
  const scope = scopeOf(name);
  const hashed = (key: string): string => hashedKey(scope, key);
  const barcodes = barcodeKeys(name).map((key) => ({ key }));
  const exact = [name.name, ...name.synonyms].map((text) => ({ key: hashed(`=${nameKey(text)}`) }));
  const similar = spellingsOf(name).flatMap(({ spelling, isPart }) =>
    rulesFor(name)
      .filter((rule) => !(rule.weak && isPart))
      .flatMap((rule) =>
        unique(rule[side](spelling)).map((key) => ({ key: hashed(`${rule.weak ? rule.reason : ''}~${key}`), rule })),
      ),
  );
  return [...exact, ...barcodes, ...similar];
}

export function barcodeKeys({ barcodes = [] }: Pick<Name, 'barcodes'>): string[] {
  return barcodes.map((barcode) => hashedKey('barcode', barcode));
}

export function matchKeys(name: Name, side: 'stored' | 'asked'): string[] {
  return unique(keysOf(name, side).map(({ key }) => key));
}

function narrowKeys(name: Name, side: 'stored' | 'asked'): string[] {
  const keys = spellingsOf(name).flatMap(({ spelling }) =>
    rulesFor(name).flatMap((rule) => rule.narrow?.(spelling, side) ?? []),
  );
  return unique(keys).map((key) => (key.length > LONGEST_UNHASHED ? shortHash(key) : key));
}

interface Match extends Likeness {
  conflict_type: NameConflict;
}

export function haveOtherBarcodes(
  { barcodes: own = [] }: Pick<Name, 'barcodes'>,
  { barcodes: theirs = [] }: Pick<Name, 'barcodes'>,
): boolean {
  return own.length > 0 && theirs.length > 0 && !own.some((barcode) => theirs.includes(barcode));
}

function compareBarcodes(incoming: Name, known: Name): Match | undefined {
  const isShared = incoming.barcodes?.some((barcode) => known.barcodes?.includes(barcode));
  return isShared ? { conflict_type: 'similar_name', reason: SAME_BARCODE, score: 1 } : undefined;
}

export function includesSameBarcode(duplicates: Duplicate[]): boolean {
  return duplicates.some(({ reason }) => reason === SAME_BARCODE);
}

function compareNames(incoming: Name, spellings: NameForm[], known: Name): Match | undefined {
  const key = nameKey(incoming.name);
  if (key === nameKey(known.name)) {
    const reason = haveOtherBarcodes(incoming, known) ? inWords('other_barcode') : inWords('same_name');
    return { conflict_type: 'exact_match', reason, score: 1 };
  }
  const own = new Set(incoming.synonyms.map(nameKey));
  const theirs = known.synonyms.map(nameKey);
  const common = theirs.filter((synonym) => own.has(synonym)).length;
  if (common > 0) return { conflict_type: 'exact_synonym_match', reason: inWords('shared_synonym'), score: common };
  if (theirs.includes(key) || own.has(nameKey(known.name))) {
    return { conflict_type: 'find_in_synonym', reason: inWords('name_is_synonym'), score: 1 };
  }
  const others = spellingsOf(known);
  const likenesses = spellings.flatMap((own) => others.map((other) => likeness(incoming.kind, own, other)));
  const [best] = likenesses.filter(present).sort((a, b) => b.score - a.score);
  return best && { conflict_type: 'similar_name', reason: best.reason, score: best.score, weak: best.weak };
}

/** The one check for duplicates, whether a name is imported, typed in or previewed. */
export class Matcher {
  private readonly byKey = new Map<string, KnownName[]>();
  private readonly byNarrowKey = new Map<string, KnownName[]>();
  private readonly narrowed = new Set<KnownName>();
  /** For each crowded key, how many of its names have been looked at for `byNarrowKey`. */
  private readonly crowds = new Map<string, number>();

  /** Call again after giving a name more synonyms. */
  add(known: KnownName, keys: string[] = matchKeys(known, 'stored')): void {
    for (const key of keys) addTo(this.byKey, key, known);
    this.narrowed.delete(known);
  }

  private narrowCrowd(key: string, crowd: KnownName[]): void {
    for (const known of crowd.slice(this.crowds.get(key) ?? 0)) {
      if (this.narrowed.has(known)) continue;
      this.narrowed.add(known);
      for (const narrowKey of narrowKeys(known, 'stored')) addTo(this.byNarrowKey, narrowKey, known);
    }
    this.crowds.set(key, crowd.length);
  }

  private candidatesFor(incoming: Name): KnownName[] {
    let metCrowd = false;
    const candidates = keysOf(incoming, 'asked').flatMap(({ key, rule }) => {
      const known = this.byKey.get(key) ?? [];
      if (!rule?.narrow || known.length <= CROWD) return known;
      this.narrowCrowd(key, known);
      metCrowd = true;
      return [];
    });
    const fromCrowds = metCrowd ? narrowKeys(incoming, 'asked').flatMap((key) => this.byNarrowKey.get(key) ?? []) : [];
    return unique([...candidates, ...fromCrowds]);
  }

  /** The best few, the surest kind of conflict first. */
  duplicatesOf(incoming: Name): Duplicate[] {
    const scope = scopeOf(incoming);
    const candidates = this.candidatesFor(incoming);
    const spellings = spellingsOf(incoming);
    const found = candidates.flatMap((known) => {
      const byName = scopeOf(known) === scope ? compareNames(incoming, spellings, known) : undefined;
      const match =
        byName && byName.conflict_type !== 'similar_name' ? byName : (compareBarcodes(incoming, known) ?? byName);
      return match ? [{ ...match, id: known.id, name: known.name, synonyms: [...known.synonyms] }] : [];
    });
    const matches = found.filter(
      ({ weak, reason }) => !weak || found.filter((other) => other.reason === reason).length <= weak,
    );
    const rank = ({ conflict_type }: Match): number => NAME_CONFLICTS.indexOf(conflict_type);
    matches.sort((a, b) => rank(a) - rank(b) || b.score - a.score || a.name.localeCompare(b.name, 'en'));
    return matches.slice(0, BEST).map(({ score: _score, weak: _weak, ...duplicate }) => duplicate);
  }
}

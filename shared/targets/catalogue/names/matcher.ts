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

/** A key that more names than this share, such as "Symphony Orchestra", says little about any two of them. */
const CROWD = 30;

export type NameKind = EntityKind | 'item';

/** An entity's name, or a release's title. */
export interface Name {
  kind: NameKind;
  name: string;
  synonyms: string[];
  /** For an item: titles compete only under the same artists. */
  artist_ids?: string[] | undefined;
  /** For an item: its artists' names, which a title may repeat. */
  artist?: string | null | undefined;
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

/** The match key of every row that has this text as its name or as a synonym. An entity's scope is its kind. */
export function exactKey(scope: string, text: string): string {
  return hashedKey(scope, `=${nameKey(text)}`);
}

function keysOf(name: Name, spellings: NameForm[], side: 'stored' | 'asked'): { key: string; rule?: Rule }[] {
  const scope = scopeOf(name);

  const barcodes = barcodeKeys(name).map((key) => ({ key }));
  const exact = [name.name, ...name.synonyms].map((text) => ({ key: exactKey(scope, text) }));
  const similar = spellings.flatMap(({ spelling, isPart }) =>
    rulesFor(name)
      .filter((rule) => !(rule.weak && isPart))
      .flatMap((rule) =>
        unique(rule[side](spelling)).map((key) => ({
          key: hashedKey(scope, `${rule.weak ? rule.reason : ''}~${key}`),
          rule,
        })),
      ),
  );
  return [...exact, ...barcodes, ...similar];
}

export function barcodeKeys({ barcodes = [] }: Pick<Name, 'barcodes'>): string[] {
  return barcodes.map((barcode) => hashedKey('barcode', barcode));
}

export function matchKeys(name: Name, side: 'stored' | 'asked'): string[] {
  return unique(keysOf(name, spellingsOf(name), side).map(({ key }) => key));
}

interface Match extends Likeness {
  conflict_type: NameConflict;
}

const BY_BARCODE: Match = { conflict_type: 'similar_name', reason: inWords('same_barcode'), score: 1 };

function haveOtherBarcodes({ barcodes: own = [] }: Name, { barcodes: theirs = [] }: Name): boolean {
  return own.length > 0 && theirs.length > 0 && !own.some((barcode) => theirs.includes(barcode));
}

function shareBarcode(incoming: Name, known: Name): boolean {
  return incoming.barcodes?.some((barcode) => known.barcodes?.includes(barcode)) ?? false;
}

function compareKeys(incoming: Name, known: Name): Match | undefined {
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
  return undefined;
}

function compareSpellings(kind: NameKind, incoming: NameForm[], known: NameForm[]): Match | undefined {
  const likenesses = incoming.flatMap((own) => known.map((other) => likeness(kind, own, other)));
  const [best] = likenesses.filter(present).sort((a, b) => b.score - a.score);
  return best && { conflict_type: 'similar_name', reason: best.reason, score: best.score, weak: best.weak };
}

/** Namesakes go by their ids, or the best few would depend on the order in which they were read. */
function inNameOrder(a: KnownName, b: KnownName): number {
  return a.name.localeCompare(b.name, 'en') || (a.id < b.id ? -1 : 1);
}

/** The one check for duplicates, whether a name is imported, typed in or previewed. */
export class Matcher {
  private readonly byKey = new Map<string, KnownName[]>();
  private readonly spellings = new Map<KnownName, NameForm[]>();

  /** Call again after giving a name more synonyms. */
  add(known: KnownName, keys: string[] = matchKeys(known, 'stored')): void {
    for (const key of keys) addTo(this.byKey, key, known);
    this.spellings.delete(known);
  }

  private spellingsOf(known: KnownName): NameForm[] {
    const spellings = this.spellings.get(known) ?? spellingsOf(known);
    this.spellings.set(known, spellings);
    return spellings;
  }

  /**
   * Only a few of a crowd are compared, so a name costs the same however many are stored. Names that are alike share a rarer
   * key too, unless the whole crowd is alike, as those who fit "J. Smith" are. A weak rule does not count in a crowd.
   */
  private candidatesFor(incoming: Name, spellings: NameForm[]): KnownName[] {
    const candidates = keysOf(incoming, spellings, 'asked').flatMap(({ key, rule }) => {
      const known = this.byKey.get(key) ?? [];
      if (known.length <= CROWD) return known;
      return rule?.weak ? [] : known.slice(0, BEST);
    });
    return unique(candidates);
  }

  /** The best few: those with the same barcode first, and then the surest kind of conflict. */
  duplicatesOf(incoming: Name): Duplicate[] {
    const scope = scopeOf(incoming);
    const spellings = spellingsOf(incoming);
    const found = this.candidatesFor(incoming, spellings).flatMap((known) => {
      const [isInScope, hasBarcode] = [scopeOf(known) === scope, shareBarcode(incoming, known)];
      const match =
        (isInScope && compareKeys(incoming, known)) ||
        (hasBarcode && BY_BARCODE) ||
        (isInScope && compareSpellings(incoming.kind, spellings, this.spellingsOf(known)));
      return match ? [{ ...match, known, hasBarcode }] : [];
    });
    const rank = ({ conflict_type, hasBarcode }: (typeof found)[number]): number =>
      NAME_CONFLICTS.indexOf(conflict_type) - (hasBarcode ? NAME_CONFLICTS.length : 0);
    return found
      .filter(({ weak, reason }) => !weak || found.filter((other) => other.reason === reason).length <= weak)
      .sort((a, b) => rank(a) - rank(b) || b.score - a.score || inNameOrder(a.known, b.known))
      .slice(0, BEST)
      .map(({ conflict_type, reason, known: { id, name, synonyms } }) => ({
        conflict_type,
        reason,
        id,
        name,
        synonyms: [...synonyms],
      }));
  }
}

import {
  areSameArtists,
  artistLine,
  artistsOf,
  bindingsOf,
  boundTo,
  groupOf,
  isSameKey,
  rootOf,
  rootsOf,
} from '../derive/groups.ts';
import { type Link, linkOf, namesakesOf, questionOn } from '../derive/links.ts';
import { knownOf } from '../derive/rows.ts';
import { type Facts, newId } from '../facts/facts.ts';
import { keyOf, type Mention } from '../facts/mentions.ts';
import type { BroughtBy, Key, NameFact } from '../facts/types.ts';
import { nameKey } from '../names/key.ts';
import type { KnownName } from '../names/matcher.ts';
import type { NewName } from '../names/rows.ts';
import type { Catalogue, ShownRows } from './shown.ts';

/** A mention as the matcher is asked about it. */
export function nameIn(facts: Facts, { kind, name, artist_ids, barcode }: Mention): NewName {
  if (kind !== 'item') return { kind, name, synonyms: [] };
  const [artist, barcodes] = [artistLine(facts, artist_ids), barcode ? [barcode] : []];
  return { kind, name, synonyms: [], artist, artist_ids: rootsOf(facts, artist_ids), barcodes };
}

export function rowShowing({ facts, shown }: Catalogue, nameId: string | undefined): KnownName | undefined {
  return shown.row(rootOf(facts, nameId));
}

function isByBarcode({ key, mention }: Link): boolean {
  return key.detail !== undefined && key.detail === mention.details.barcode;
}

/** Whether the matcher gave its verdict for offers that have all gone. It is then asked again, as lookalikes come and go. */
export function isVerdictOutdated(catalogue: Catalogue, link: Link): boolean {
  if (link.by === 'question') return !catalogue.shown.isAsked(link.review_id);
  if (link.by !== 'matcher') return false;
  const row = rowShowing(catalogue, link.name_id);
  return !row || (isByBarcode(link) && !row.barcodes?.includes(link.mention.barcode ?? ''));
}

/** Notes what a link makes visible, so that the names after it in the same list meet that. */
export function showLink({ facts, shown }: Catalogue, { by, name_id, review_id, mention: { barcode } }: Link): void {
  if (by === 'question' && review_id) shown.ask(review_id);
  const group = groupOf(facts, name_id);
  const row = shown.row(group?.root._id);
  if (!group || (row && (!barcode || row.barcodes?.includes(barcode)))) return;
  shown.show(knownOf(facts, group, barcode ? [...(row?.barcodes ?? []), barcode] : []));
}

function unbind(facts: Facts, key: Key, names: NameFact[]): void {
  for (const name of names) {
    const keys = bindingsOf(facts, name);
    facts.put({ ...name, bindings: name.bindings.filter((_own, at) => !isSameKey(facts, keys[at] as Key, key)) });
  }
}

/** Makes a name the only one that a key is bound to. */
export function bind(facts: Facts, id: string, key: Key): void {
  unbind(facts, key, boundTo(facts, facts.name(id).kind, key));
  const name = facts.name(id);
  const own = artistsOf(facts, name);
  // A key that a release gets under the artists of a split must not go back with it when the split is undone.
  const ownIds = own === name.artist_ids ? undefined : own;
  const artist_ids = areSameArtists(facts, own, key.artist_ids) ? ownIds : key.artist_ids;
  facts.put({ ...name, bindings: [...name.bindings, { ...key, artist_ids }] });
}

/** Gives a name its own spelling, unless that leads to it already, or to a namesake that people see. */
export function bindOwnSpelling(facts: Facts, shown: ShownRows, id: string): void {
  const name = facts.name(id);
  const key = { spelling: nameKey(name.name), artist_ids: artistsOf(facts, name) };
  const holders = boundTo(facts, name.kind, key).map(({ _id }) => groupOf(facts, _id));
  if (!holders.some((group) => group === groupOf(facts, id) || shown.row(group?.root._id))) bind(facts, id, key);
}

export function newName({ kind, name, synonyms, artist_ids }: NewName): NameFact {
  return { _id: newId(), type: 'name', kind, name, synonyms, artist_ids, bindings: [], created_at: new Date() };
}

/** Where a mention would lead if it had no barcode. */
function linkByTitle(facts: Facts, mention: Mention): Link {
  return linkOf(facts, { ...mention, barcode: undefined });
}

/** The shown row that a key means beyond doubt: the only one of that spelling, or the one of that title with its barcode. */
function certainName(catalogue: Catalogue, link: Link): string | undefined {
  const { facts, shown } = catalogue;
  const { mention, key } = link;
  const namesakes = namesakesOf(facts, mention.kind, key).filter((id) => shown.row(id));
  if (!isByBarcode(link)) return !key.detail && namesakes.length === 1 ? namesakes[0] : undefined;
  const byTitle = linkByTitle(facts, mention).name_id;
  const barcodesOf = (id: string | undefined): string[] | undefined => {
    const row = rowShowing(catalogue, id);
    return row && (row.barcodes ?? []);
  };
  const coded = [byTitle, ...namesakes].find((id) => barcodesOf(id)?.includes(mention.barcode ?? ''));
  return coded ?? (barcodesOf(byTitle)?.length === 0 ? byTitle : undefined);
}

/** Adds a name. If the key had one that is no longer shown, that comes back instead, so that the decisions on it hold again. */
function create(catalogue: Catalogue, link: Link, name: NewName): void {
  const { facts } = catalogue;
  const { mention, key } = link;
  const byTitle = linkByTitle(facts, mention);
  const earlier = [link, byTitle].find((each) => each.by === 'matcher' && !rowShowing(catalogue, each.name_id));
  const stored = facts.get('name', earlier?.name_id);
  const isAsImported = stored && !stored.kept && nameKey(stored.name) === key.spelling;
  const fact = stored ?? newName({ ...name, synonyms: [], artist_ids: key.artist_ids });
  facts.put(isAsImported ? { ...fact, name: name.name } : fact);
  bind(facts, fact._id, key);
  if (byTitle.by === 'nobody' && isByBarcode(link) && !byTitle.key.detail) bind(facts, fact._id, keyOf(mention));
}

function ask(facts: Facts, key: Key, { kind, name }: NewName, broughtBy: BroughtBy): void {
  unbind(facts, key, boundTo(facts, kind, key));
  const earlier = questionOn(facts, kind, key);
  if (earlier?.stands_alone) return;
  const about = { key: earlier?.key ?? key, name: { kind, name, synonyms: [] }, created_at: new Date() };
  facts.put({ _id: earlier?._id ?? newId(), type: 'question', kind, ...about, ...broughtBy });
}

/** Asks the matcher about a key, and records its verdict: a stored name, a new one, or a question. Returns the link then. */
export function judge(catalogue: Catalogue, link: Link, name: NewName, broughtBy: BroughtBy): Link {
  const { facts, shown } = catalogue;
  const holders = boundTo(facts, name.kind, link.key);
  const hidden = holders.filter(({ _id }) => !rowShowing(catalogue, _id));
  const certain = certainName(catalogue, link);
  // After a merge of artists, compilations hold one key but stay separate rows. Offers rest on those that are shown.
  if (hidden.length > 0 && hidden.length < holders.length) unbind(facts, link.key, hidden);
  else if (certain) bind(facts, certain, link.key);
  else if (shown.lookalikes(name).length === 0) create(catalogue, link, name);
  else ask(facts, link.key, name, broughtBy);
  return linkOf(facts, link.mention);
}

import type { RowChange } from '../../../model/change.ts';
import type { Tx } from '../../../model/store.ts';
import { readRows, saveRows } from '../../../store/rows.ts';
import type { FormerName, ItemRow } from '../rows.ts';
import { slugOf } from './latin.ts';
import type { KnownName } from './matcher.ts';
import {
  byCollection,
  collectionOf,
  displayName,
  isItem,
  knownName,
  type NamedRow,
  type NewName,
  rowsOf,
  withKeys,
} from './rows.ts';

export interface NameChange extends RowChange<NamedRow> {
  after: NamedRow;
}

export function artistLine(names: string[]): string | null {
  return names.join('; ') || null;
}

/** Undefined for an empty list, so that the usual row does not store one. */
export function orNone<T extends string | FormerName>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}

function usualSlug(row: NamedRow): string {
  return slugOf(displayName(knownName(row))) || row._id;
}

export function newRow(name: NewName & KnownName): NamedRow {
  const created_at = new Date();
  const article = {
    text: '',
    seo_title: displayName(name),
    seo_description: '',
    image_url: null,
    slug: '',
    ...name.article,
  };
  const common = {
    synonyms: name.synonyms,
    article,
    match_keys: [],
    created_at,
    edited_at: name.article && created_at,
  };
  if (name.kind !== 'item') return withKeys({ _id: name.id, kind: name.kind, name: name.name, ...common });
  const { id: _id, name: title, artist = null, artist_ids = [], style_ids = [], barcodes = [] } = name;
  const chosen_style_ids = name.article && orNone(style_ids);
  return withKeys({
    _id,
    title,
    artist,
    artist_ids,
    style_ids,
    chosen_style_ids,
    barcodes: orNone(barcodes),
    ...common,
  });
}

/** An SEO title follows the name unless a person wrote it. So does the slug, until a person has touched the row. */
function withArticleFollowing({ before, after }: NameChange): NamedRow {
  const shown = displayName(knownName(after));
  const wasShown = before ? displayName(knownName(before)) : shown;
  const { slug, seo_title } = after.article;
  const keepsSlug = slug && (shown === wasShown || after.edited_at);
  const article = {
    ...after.article,
    slug: keepsSlug ? slug : usualSlug(after),
    seo_title: seo_title === wasShown ? shown : seo_title,
  };
  return { ...after, article };
}

/** Stores rows as they are given, but for their articles. Needs the names lock, which also keeps slugs unique. */
export async function storeNames(tx: Tx, changes: NameChange[]): Promise<void> {
  const { store, session } = tx;
  const all = changes.map((change) => ({
    kind: knownName(change.after).kind,
    before: change.before,
    after: withArticleFollowing(change),
  }));
  for (const [kind, group] of byCollection(all)) {
    const moving = group.filter(({ before, after }) => before?.article.slug !== after.article.slug);
    const wanted = { 'article.slug': { $in: moving.map(({ after }) => after.article.slug) } };
    const taken = new Set<unknown>(
      moving.length > 0 ? await rowsOf(store, kind).distinct('article.slug', wanted, { session }) : [],
    );
    for (const { after } of moving) {
      if (taken.has(after.article.slug)) after.article.slug += `-${after._id.slice(0, 8)}`;
      taken.add(after.article.slug);
    }
    await saveRows(tx, collectionOf(kind), group);
  }
}

/** Stores rows with their keys made anew, and releases with the stored names of their artists. */
export async function saveNames(tx: Tx, changes: NameChange[]): Promise<void> {
  const artistIds = changes.flatMap(({ after }) => (isItem(after) ? after.artist_ids : []));
  const artists = await readRows(tx, 'entities', [...new Set(artistIds)]);
  const withArtist = (item: ItemRow): ItemRow => ({
    ...item,
    artist: artistLine(item.artist_ids.flatMap((id) => artists.get(id)?.name ?? [])),
  });
  await storeNames(
    tx,
    changes.map(({ before, after }) => ({ before, after: withKeys(isItem(after) ? withArtist(after) : after) })),
  );
}

/** Brings what follows from these rows' own fields up to date. */
export function resaveNames(tx: Tx, rows: NamedRow[]): Promise<void> {
  return saveNames(
    tx,
    rows.map((row) => ({ before: row, after: row })),
  );
}

export async function insertName(tx: Tx, name: NewName & KnownName): Promise<void> {
  await saveNames(tx, [{ before: null, after: newRow(name) }]);
}

export function deleteName(tx: Tx, row: NamedRow): Promise<void> {
  return saveRows(tx, collectionOf(knownName(row).kind), [{ before: row, after: null }]);
}

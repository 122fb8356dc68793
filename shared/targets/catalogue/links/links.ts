import { present, unique } from '../../../base/lists.ts';
import type { Mention, NameBook } from '../names/book.ts';
import { distinctNames } from '../names/key.ts';
import type { NameKind } from '../names/matcher.ts';
import type { Link, Mentioner } from '../names/meaning.ts';
import type { BroughtBy } from '../names/questions.ts';
import type { NewName } from '../names/rows.ts';
import { artistLine } from '../names/write.ts';
import { barcodesOf } from '../offers/codes.ts';
import { artistsIn, labelsIn } from '../offers/credits.ts';
import { ENTITY_KINDS, type NAME_FIELDS, type OfferFields, type OfferLinks } from '../rows.ts';

export type OfferNames = Pick<OfferFields, (typeof NAME_FIELDS)[number]> &
  Mentioner &
  Partial<Pick<OfferFields, 'source_id'>>;

export interface Linked {
  links: OfferLinks;
  waiting: boolean;
  /** Each name in the offer, with where it leads. */
  names: (Link & { name: NewName })[];
}

/** The names of one kind in an offer, as the seller wrote them. */
export function namesIn({ artist, title, label, styles, seller }: OfferNames, kind: NameKind): string[] {
  if (kind === 'artist') return artistsIn(artist);
  // An offer has one label. Of a list, the first is the one that issued it.
  if (kind === 'label') return labelsIn(label).slice(0, 1);
  return distinctNames({ style: styles, seller: [seller], item: [title] }[kind]);
}

function idsOf(names: Linked['names'], kind: NameKind): string[] {
  return unique(
    names
      .filter(({ name }) => name.kind === kind)
      .map(({ id }) => id)
      .filter(present),
  );
}

/** A release waits until all its artists are known. */
function releaseIn(book: NameBook, offer: OfferNames, names: Linked['names']): NewName[] {
  if (names.some(({ name, id }) => name.kind === 'artist' && !id)) return [];
  const artist_ids = idsOf(names, 'artist');
  const artist = artistLine(artist_ids.flatMap((id) => book.shelf.name(id)?.name ?? []));
  const barcodes = barcodesOf(offer);
  return [
    { kind: 'item', name: offer.title, synonyms: [], artist, artist_ids, style_ids: idsOf(names, 'style'), barcodes },
  ];
}

/** Resolves every name in these offers, creating what is new. Outside a run, a question is put down to the offer's source. */
export async function linkOffers(book: NameBook, offers: OfferNames[], inRun: boolean): Promise<Linked[]> {
  const found: Linked['names'][] = offers.map(() => []);
  const resolve = async (namesOf: (offer: OfferNames, earlier: Linked['names']) => NewName[]): Promise<void> => {
    const mentions = offers.flatMap((offer, index) => {
      const broughtBy: BroughtBy | undefined = inRun ? undefined : { source_id: offer.source_id ?? null, run_id: null };
      return namesOf(offer, found[index] ?? []).map((name): Mention & { index: number } => ({
        name,
        offer,
        broughtBy,
        index,
      }));
    });
    const links = await book.resolve(mentions);
    for (const [at, { name, index }] of mentions.entries()) found[index]?.push({ ...(links[at] as Link), name });
  };
  await resolve((offer) =>
    ENTITY_KINDS.flatMap((kind) => namesIn(offer, kind).map((name) => ({ kind, name, synonyms: [] }))),
  );
  await resolve((offer, earlier) => releaseIn(book, offer, earlier));

  return found.map((names) => ({
    names,
    waiting: names.some(({ pending }) => pending),
    links: {
      item_id: idsOf(names, 'item')[0] ?? null,
      artist_ids: idsOf(names, 'artist'),
      label_id: idsOf(names, 'label')[0] ?? null,
      style_ids: idsOf(names, 'style'),
      seller_id: idsOf(names, 'seller')[0] ?? null,
      review_ids: unique(names.flatMap(({ reviewIds }) => reviewIds)),
    },
  }));
}

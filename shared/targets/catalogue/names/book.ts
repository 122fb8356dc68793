import { shortHash } from '../../../base/hash.ts';
import { groupBy, idsOf, present, unique } from '../../../base/lists.ts';
import { inWords } from '../../../base/notices.ts';
import type { ChangeSet } from '../../../model/change.ts';
import type { Duplicate } from '../../../model/rows/review.ts';
import type { Tx } from '../../../model/store.ts';
import { type ReviewDraft, raiseReviews } from '../../../store/reviews.ts';
import { editRows, readRows } from '../../../store/rows.ts';
import { takeLocks } from '../../../store/transaction.ts';
import { editionId, isCompilation } from './compilations.ts';
import { meaningOfEdition } from './editions.ts';
import { distinctNames, namesMissingFrom } from './key.ts';
import { includesSameBarcode, type KnownName, spellingId } from './matcher.ts';
import { type Link, type Mentioner, meaningOf } from './meaning.ts';
import { type BroughtBy, freeReviewId, incomingOf, questionAbout } from './questions.ts';
import { collectionOf, NAMES_LOCK, type NamedRow, type NewName, newId, withKeys } from './rows.ts';
import { Shelf } from './shelf.ts';
import { newRow, storeNames } from './write.ts';

/** A name where it stands: in an offer or, with none, in a list of names. */
export interface Mention {
  name: NewName;
  offer?: Mentioner | undefined;
  /** For a question that it raises, if that is not the book's own source. */
  broughtBy?: BroughtBy | undefined;
}

export interface Resolution extends Link {
  isNew?: boolean;
}

interface Sought extends Mention {
  spelling: string;
  /** For a release with a barcode. */
  edition: string | undefined;
}

function seek(mention: Mention): Sought {
  const [barcode] = mention.name.barcodes ?? [];
  const spelling = spellingId(mention.name);
  return { ...mention, spelling, edition: barcode && editionId(spelling, barcode) };
}

/** Its text is new, or it has waited for an artist until now. An offer that a merge or an undo moves is not doubted anew. */
function meetsItsRelease({ name, offer }: Mention): boolean {
  return !offer?.artist_ids || (!offer.item_id && offer.artist_ids.length < (name.artist_ids ?? []).length);
}

/** A new title is checked with the barcodes of all its offers, so that it does not matter which of them comes first. */
function withAllBarcodes(first: Sought, namesakes: Sought[] = []): Sought {
  if (first.name.kind !== 'item' || isCompilation(first.name.artist)) return first;
  const barcodes = unique(namesakes.flatMap(({ name }) => name.barcodes ?? []));
  return { ...first, name: { ...first.name, barcodes } };
}

const rehearsals = new WeakMap<ChangeSet, NameBook>();

/**
 * Finds or creates the rows that names stand for. It works in memory on what it has read, one name at a time,
 * and writes only in `save`.
 */
export class NameBook {
  readonly shelf = new Shelf();
  readonly reviews = new Map<string, ReviewDraft>();
  private readonly created = new Set<NamedRow>();
  private readonly extended = new Set<KnownName>();

  constructor(
    private tx: Tx,
    private readonly broughtBy: BroughtBy,
  ) {}

  /** A dry run stores no names, so its chunks share one book in order to see each other's. */
  static for(tx: Tx, broughtBy: BroughtBy): NameBook {
    const book = (tx.rehearsed && rehearsals.get(tx.rehearsed)) ?? new NameBook(tx, broughtBy);
    if (tx.rehearsed) rehearsals.set(tx.rehearsed, book);
    book.tx = tx;
    return book;
  }

  async resolve(mentions: Mention[]): Promise<Resolution[]> {
    const sought = mentions.map(seek);
    await this.shelf.loadSpellings(
      this.tx,
      sought.flatMap(({ spelling, edition }) => [spelling, edition]).filter(present),
    );
    const gainingBarcodes = sought.filter((each) => each.edition && this.bringsBarcode(each, this.linkOf(each)));
    await this.shelf.loadByBarcodes(
      this.tx,
      gainingBarcodes.map(({ name }) => name),
    );
    // Known releases take their barcodes first, so that a new title meets them wherever it stands in the list.
    const known = sought.map((each) => this.knownLink(each));
    const toCheck = sought.filter(({ name }, index) => !known[index] || name.synonyms.length > 0);
    if (toCheck.length > 0) {
      await takeLocks(this.tx, NAMES_LOCK);
      await this.shelf.loadCandidates(
        this.tx,
        toCheck.map(({ name }) => name),
      );
    }
    const bySpelling = groupBy(toCheck, ({ spelling }) => spelling);
    const resolutions: Resolution[] = [];
    for (const [index, each] of sought.entries()) {
      const link = known[index] ?? this.knownLink(each);
      if (link) resolutions.push(await this.bringSynonyms(each, link));
      else if (this.shelf.bearersOf(each.spelling).length > 0) resolutions.push(await this.admit(each));
      else resolutions.push(await this.admit(withAllBarcodes(each, bySpelling.get(each.spelling))));
    }
    return resolutions;
  }

  async save(): Promise<void> {
    await storeNames(
      this.tx,
      [...this.created].map((after) => ({ before: null, after })),
    );
    for (const { id, kind, synonyms } of this.extended)
      await editRows(this.tx, collectionOf(kind), [id], (row) => withKeys({ ...row, synonyms }));
    await raiseReviews(this.tx, [...this.reviews.values()]);
    for (const saved of [this.created, this.extended, this.reviews]) saved.clear();
  }

  private knownLink(sought: Sought): Link | undefined {
    const link = this.linkOf(sought);
    if (this.isContested(sought, link)) return undefined;
    const release = this.shelf.name(link?.id ?? null);
    if (release && this.bringsBarcode(sought, link)) {
      release.barcodes = [...(release.barcodes ?? []), ...(sought.name.barcodes ?? [])];
      this.shelf.matcher.add(release);
    }
    return link;
  }

  private linkOf({ name, spelling, edition, offer }: Sought): Link | undefined {
    if (edition) return meaningOfEdition(this.shelf, { name, spelling, edition, offer });
    return meaningOf(this.shelf.bearersOf(spelling), this.shelf.answersTo(spelling), offer);
  }

  private bringsBarcode({ name }: Sought, link: Link | undefined): boolean {
    const release = this.shelf.name(link?.id ?? null);
    return release !== undefined && (name.barcodes ?? []).some((barcode) => !release.barcodes?.includes(barcode));
  }

  /** The title is one release's and the barcode another's, and no person has said where that title goes. */
  private isContested(sought: Sought, link: Link | undefined): boolean {
    if (link?.reviewIds.length !== 0 || !this.bringsBarcode(sought, link) || !meetsItsRelease(sought)) return false;
    return includesSameBarcode(this.shelf.matcher.duplicatesOf(sought.name));
  }

  /** A name that nobody bears yet, that several namesakes do, or whose barcode points elsewhere. */
  private async admit(sought: Sought): Promise<Resolution> {
    const { name, spelling, edition, offer, broughtBy = this.broughtBy } = sought;
    const duplicates = this.shelf.matcher.duplicatesOf(name);
    if (duplicates.length === 0) {
      const row = newRow({ ...name, id: newId() });
      this.created.add(row);
      this.shelf.addRow(row);
      return { id: row._id, reviewIds: [], pending: false, isNew: true };
    }
    const contested = this.isContested(sought, this.linkOf(sought)) || undefined;
    const asked = ((contested || isCompilation(name.artist)) && edition) || spelling;
    const question = questionAbout(name, duplicates, {
      spellings: [asked],
      stands_alone: !offer || undefined,
      contested,
    });
    const review = { _id: await freeReviewId(this.tx, shortHash(asked)), ...broughtBy, ...question };
    this.reviews.set(review._id, review);
    this.shelf.addAnswer(asked, {
      ...review,
      status: 'pending',
      model_pk: null,
      created_at: new Date(),
      resolved_at: null,
      history: [],
    });
    return { id: null, reviewIds: idsOf([review]), pending: true };
  }

  /** A name that links already, or waits already, may bring new synonyms. */
  private async bringSynonyms({ name, spelling }: Sought, link: Link): Promise<Resolution> {
    if (name.synonyms.length === 0) return link;
    if (link.pending) await this.addToReview(link.reviewIds[0] as string, name.synonyms);
    const own = this.shelf.name(link.id);
    const synonyms = own ? namesMissingFrom(name.synonyms, [own.name, ...own.synonyms]) : [];
    if (!own || synonyms.length === 0) return link;

    // The synonyms that it had were settled before, so only the new ones are checked.
    const clashesOf = (given: string[]): Duplicate[] =>
      this.shelf.matcher
        .duplicatesOf({ ...name, synonyms: given })
        .filter((other) => other.id !== own.id && /synonym/.test(other.conflict_type));
    const settled = new Set(clashesOf([]).map((other) => other.id));
    const clashes = clashesOf(synonyms).filter((other) => !settled.has(other.id));
    if (clashes.length > 0) return { ...link, pending: await this.askAboutClashes(name, spelling, own, clashes) };
    own.synonyms = [...own.synonyms, ...synonyms];
    this.extended.add(own);
    this.shelf.matcher.add(own);
    return link;
  }

  /** Returns false if that very question has been answered. */
  private async askAboutClashes(
    name: NewName,
    spelling: string,
    own: KnownName,
    clashes: Duplicate[],
  ): Promise<boolean> {
    const itself = {
      id: own.id,
      name: own.name,
      synonyms: own.synonyms,
      conflict_type: 'exact_match',
      reason: inWords('same_name'),
    };
    const duplicates = [...clashes, itself];
    const _id = shortHash(spelling, ...duplicates.map(({ id }) => id).sort());
    if (_id !== (await freeReviewId(this.tx, _id, ({ status }) => status === 'pending'))) return false;
    this.reviews.set(_id, { _id, ...this.broughtBy, ...questionAbout(name, duplicates, { stands_alone: true }) });
    return true;
  }

  private async addToReview(_id: string, synonyms: string[]): Promise<void> {
    const review = this.reviews.get(_id) ?? (await readRows(this.tx, 'review_queue', [_id])).get(_id);
    if (!review) return;
    const { source_id, run_id, duplicates = [], lookup } = review;
    const incoming = incomingOf(review);
    const merged = { ...incoming, synonyms: distinctNames([...incoming.synonyms, ...synonyms]) };
    this.reviews.set(_id, { _id, source_id, run_id, ...questionAbout(merged, duplicates, lookup) });
  }
}

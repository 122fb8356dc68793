import { without } from '../../../base/compare.ts';
import { RecordError } from '../../../base/errors.ts';
import { asList } from '../../../base/lists.ts';
import { notice } from '../../../base/notices.ts';
import type { Mapping } from '../../../model/mapping.ts';
import type { Fields } from '../../../model/records/fields.ts';
import type { Cell } from '../../../model/records/pick.ts';
import { type ChosenColumns, textOf, textsOf } from '../../../model/records/raw.ts';
import type { Identity } from '../../../model/target.ts';
import type { Role } from '../../../read/columns/choose.ts';
import { meaningOf, type TextRole } from '../../../read/columns/headers.ts';
import { readStock } from '../../../read/columns/read-stock.ts';
import { choiceFor, hasOwnVocabulary, refuseOpenQuestion } from '../../../read/columns/record.ts';
import { fieldsOf } from '../../../read/dialects/index.ts';
import { saysSold } from '../../../values/availability.ts';
import { pictureLink } from '../../../values/link.ts';
import { cleanText, firstWords, inlineText } from '../../../values/text.ts';
import { MAX_NAME_LENGTH, nameKey } from '../names/key.ts';
import type { OfferFields } from '../rows.ts';
import { barcodeOf, codeOf, isRoundedByExcel } from './codes.ts';
import { OFFER_NEEDS } from './columns.ts';
import { artistText, labelText, splitArtistAndTitle, stylesIn } from './credits.ts';
import { readExtras } from './extras.ts';
import { computedReadings, type Readings, readingsOf } from './readings.ts';

/** How much of a description is kept where it stands in for the title. */
const DESCRIPTION_AS_TITLE = 150;

const SOLD_OUT = { quantity: 0, available: false };

/** The roles whose field has another name. */
const FIELD_OF: Partial<Record<Role, string>> = {
  style: 'styles',
  catalogNumber: 'catalog_number',
  image: 'image_url',
};

function isShopFeed(fields: Fields): boolean {
  return Boolean(fields.dialect.price) && hasOwnVocabulary(fields.record.origin);
}

class OfferReader {
  private readonly columns: ChosenColumns;

  constructor(private readonly fields: Fields) {
    this.columns = choiceFor(fields, OFFER_NEEDS).chosen;
    // A shop's feed composes its title from several elements, and its description is no title.
    fields.found = isShopFeed(fields) ? (without(this.columns, ['titleField']) as ChosenColumns) : this.columns;
  }

  cells(role: Role): Cell[] {
    return asList(this.columns[`${role}Field`]).map((column) => this.fields.cell(column));
  }

  cell(role: Role): Cell {
    const computed = this.fields.computedCell(FIELD_OF[role] ?? role);
    if (computed) return computed;
    const column = this.columns[`${role}Field`];
    return column === undefined ? { name: role, value: undefined } : this.fields.cell(column);
  }

  text(role: Role): string | null {
    const { value } = this.cell(role);
    const text = inlineText(textsOf(value).join('; ') || (value === null ? '' : (this.option(role) ?? '')));
    return text && !/^(?:[-–—]|#ERROR)$/.test(text) ? text : null;
  }

  /** A shop's export names a variant's options in one column, and has their values in the next. */
  private option(role: Role): string | undefined {
    const { fields, columns } = this;
    // Shopify calls the option of a product without variants "Title".
    if (!columns.optionNames || role === 'title' || fields.settings[`${role}Field`] !== undefined) return undefined;
    const names = asList(columns.optionNames).map((column) => fields.text(column) ?? '');
    const values = asList(columns.optionValues).map((column) => fields.text(column));
    const named = values.find((value, index) => value && meaningOf(names[index] ?? '').ranks[role as TextRole] === 0);
    return named ?? values.find((value) => value && OFFER_NEEDS.recognises?.[role]?.(value));
  }

  /** As the seller wrote them. */
  artistAndTitle(): { artist: string | null; title: string } {
    const { fields } = this;
    if (!fields.computedCell('artist') && !fields.computedCell('title')) return this.writtenArtistAndTitle();
    // One cell may hold both, and only one of them be computed.
    const written = new OfferReader(
      fieldsOf({ ...fields.record, computed: undefined }, fields.settings),
    ).artistAndTitle();
    return {
      artist: fields.computedCell('artist') ? this.text('artist') : written.artist,
      title: fields.computedCell('title') ? fields.title() : written.title,
    };
  }

  private writtenArtistAndTitle(): { artist: string | null; title: string } {
    const artist = this.text('artist');
    if (isShopFeed(this.fields)) return { artist, title: this.fields.title() };
    const written = this.text('title') ?? '';
    const { name } = this.cell('title');
    const isLongDescription = written.length > MAX_NAME_LENGTH && meaningOf(name).ranks.content !== undefined;
    const title = isLongDescription ? firstWords(written, DESCRIPTION_AS_TITLE) : written;
    if (name === this.cell('artist').name) return splitArtistAndTitle(title, name);
    if (!meaningOf(name).artistAndTitle) return { artist, title };
    return { artist, title: splitArtistAndTitle(title, name).title };
  }

  barcode(): string | null {
    const text = codeOf(cleanText(textOf(this.cell('barcode').value) ?? ''));
    if (text && isRoundedByExcel(text)) return this.fields.unreadable(this.cell('barcode'), 'rounded_barcode');
    return text && barcodeOf(text);
  }

  image(): string | null {
    const { fields } = this;
    return pictureLink(textOf(this.cell('image').value) ?? '', (link) => fields.link(link)) ?? null;
  }

  priceAndStock(): Pick<OfferFields, 'price' | 'currency' | 'quantity' | 'available'> {
    const { fields } = this;
    const cell = fields.priceCell();
    const isSold = saysSold(textOf(cell.value) ?? '');
    const stock = this.stock(isSold);
    const price = isSold ? null : fields.mainPrice(cell);
    const currency = price ? price.currency : fields.statedCurrency();
    return { price: price?.amount ?? null, currency: currency ?? null, ...stock };
  }

  private stock(isSold: boolean): Pick<OfferFields, 'quantity' | 'available'> {
    const { fields } = this;
    const [count, flag] = [fields.computedCell('quantity'), fields.computedCell('available')];
    const stock =
      isSold && !count ? SOLD_OUT : readStock(fields, count ? [count] : this.cells('quantity'), this.cells('status'));
    const available = flag ? fields.flag(flag) : null;
    if (available === null) return stock;
    return available ? { quantity: stock.quantity || null, available } : SOLD_OUT;
  }
}

/** With the artist as written, since that is what an offer is known by. */
function readAsListed(
  reader: OfferReader,
  { sourceId, sourceName, settings }: Mapping,
): Omit<OfferFields, keyof Readings | 'image_url'> {
  return {
    source_id: sourceId,
    seller: settings.seller ?? sourceName,
    ...reader.artistAndTitle(),
    label: labelText(reader.text('label')),
    styles: stylesIn(reader.text('style')),
    format: reader.text('format'),
    condition: reader.text('condition'),
    barcode: reader.barcode(),
    catalog_number: codeOf(reader.text('catalogNumber') ?? undefined),
    ...reader.priceAndStock(),
  };
}

function readOffer(fields: Fields, mapping: Mapping): OfferFields {
  const reader = new OfferReader(fields);
  const listed = readAsListed(reader, mapping);
  return { ...listed, ...readingsOf(listed), ...computedReadings(fields), image_url: reader.image() };
}

export function draftOffer(fields: Fields, mapping: Mapping): object {
  const offer = readOffer(fields, mapping);
  return { id: fields.id() ?? null, ...offer, ...readExtras(fields, mapping.settings, offer) };
}

export function normaliseOffer(fields: Fields, mapping: Mapping): OfferFields {
  const written = readOffer(fields, mapping);
  const offer = { ...written, artist: artistText(written.artist) };
  if (!nameKey(offer.title)) throw new RecordError(notice('no_title'));
  const names = [offer.title, offer.artist, offer.label, ...offer.styles];
  if (names.some((name) => name && name.length > MAX_NAME_LENGTH))
    throw new RecordError(notice('name_too_long', { most: MAX_NAME_LENGTH }));
  return { ...offer, ...readExtras(fields, mapping.settings, offer) };
}

/** A source has one seller and its own ledger, so the seller is implied and may be renamed. */
export function identifyOffer(fields: Fields, mapping: Mapping): Identity {
  if (!isShopFeed(fields)) refuseOpenQuestion(fields, choiceFor(fields, OFFER_NEEDS));
  const { artist, title, format, condition, barcode, catalog_number } = readAsListed(new OfferReader(fields), mapping);
  fields.refuseAmbiguousPrice();
  const { idField } = mapping.settings;
  // An "ID" column is as often a row number, so it is the key only when mapped.
  const mapped = idField === undefined ? undefined : fields.text(idField);
  const id = fields.computedCell('id') ? fields.statedId() : mapped;
  const traits = [artist, title, format, condition, barcode ?? catalog_number].map((trait) => nameKey(trait ?? ''));
  return {
    key: JSON.stringify(id ?? traits),
    // Two equal rows are two copies, unless the seller's own id says that they are one.
    copy: {
      fingerprint: id ? JSON.stringify(fields.record.data) : undefined,
      ownId: id ? undefined : fields.id(),
    },
  };
}

import { RecordError } from '../../../base/errors.ts';
import { asList } from '../../../base/lists.ts';
import { notice } from '../../../base/notices.ts';
import type { Mapping } from '../../../model/mapping.ts';
import type { Fields } from '../../../model/records/fields.ts';
import type { Cell } from '../../../model/records/pick.ts';
import { type ChosenColumns, textOf, textsOf } from '../../../model/records/raw.ts';
import type { Identity } from '../../../model/target.ts';
import { saysSold } from '../../../values/availability.ts';
import { cleanText, inlineText } from '../../../values/text.ts';
import { MAX_NAME_LENGTH, nameKey } from '../names/key.ts';
import type { OfferFields } from '../rows.ts';
import { barcodeOf, codeOf, isRoundedByExcel } from './codes.ts';
import type { Role } from './columns/choose.ts';
import { meaningOf } from './columns/headers.ts';
import { choiceFor, isShopFeed, refuseOpenQuestion } from './columns/record.ts';
import { artistText, labelText, splitArtistAndTitle, stylesIn } from './credits.ts';
import { readExtras } from './extras.ts';
import { readStock } from './stock.ts';

class OfferReader {
  private readonly columns: ChosenColumns;

  constructor(private readonly fields: Fields) {
    this.columns = choiceFor(fields).chosen;
  }

  cells(role: Role): Cell[] {
    return asList(this.columns[`${role}Field`]).map((column) => this.fields.cell(column));
  }

  cell(role: Role): Cell {
    const column = this.columns[`${role}Field`];
    return column === undefined ? { name: role, value: undefined } : this.fields.cell(column);
  }

  text(role: Role): string | null {
    const text = inlineText(textsOf(this.cell(role).value).join('; '));
    return text && !/^(?:[-–—]|#ERROR)$/.test(text) ? text : null;
  }

  /** As the seller wrote them. */
  artistAndTitle(): { artist: string | null; title: string } {
    const artist = this.text('artist');
    // A shop's feed composes its title from several elements, and its description is no title.
    if (isShopFeed(this.fields)) return { artist, title: this.fields.title() };
    const title = this.text('title') ?? '';
    const { name } = this.cell('title');
    if (name === this.cell('artist').name) return splitArtistAndTitle(title, name);
    if (!meaningOf(name).artistAndTitle) return { artist, title };
    return { artist, title: splitArtistAndTitle(title, name).title };
  }

  barcode(): string | null {
    const text = codeOf(cleanText(textOf(this.cell('barcode').value) ?? ''));
    if (text && isRoundedByExcel(text)) return this.fields.unreadable(this.cell('barcode'), 'rounded_barcode');
    return text && barcodeOf(text);
  }

  /** Shops write 0, "-" or "no" for the sale price of what is not on sale. */
  private priceCell(): Cell {
    const cells = this.cells('price');
    if (cells.length < 2) return this.cell('price');
    const filled = cells.filter(({ value }) => textOf(value));
    const counts = ({ value }: Cell): boolean => /[1-9]/.test(textOf(value) ?? '') || saysSold(textOf(value) ?? '');
    return (
      filled.find(counts) ?? filled.find(({ name }) => meaningOf(name).price?.kind !== 'sale') ?? (cells.at(-1) as Cell)
    );
  }

  priceAndStock(): Pick<OfferFields, 'price' | 'currency' | 'quantity' | 'available'> {
    const { fields } = this;
    const cell = this.priceCell();
    const isSold = saysSold(textOf(cell.value) ?? '');
    const stock = isSold
      ? { quantity: 0, available: false }
      : readStock(fields, this.cells('quantity'), this.cells('status'));
    const price = isSold ? null : fields.price(cell);
    const currency = price?.currency ?? fields.currency(this.cell('currency')) ?? fields.statedCurrency();
    return { price: price?.amount ?? null, currency: currency ?? null, ...stock };
  }
}

/** With the artist as written, since that is what an offer is known by. */
function readOffer(fields: Fields, { sourceId, sourceName, settings }: Mapping): OfferFields {
  const reader = new OfferReader(fields);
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
  refuseOpenQuestion(fields);
  const { artist, title, format, condition, barcode, catalog_number } = readOffer(fields, mapping);
  const { idField } = mapping.settings;
  // An "ID" column is as often a row number, so it is the key only when mapped.
  const id = idField === undefined ? undefined : fields.text(idField);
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

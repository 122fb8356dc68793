import { unique } from '../../base/lists.ts';
import { isWebAddress } from '../../values/link.ts';
import type { Price } from '../../values/price.ts';
import { cleanText, htmlToText, inlineText } from '../../values/text.ts';
import type { Settings } from '../source.ts';
import type { Dialect } from './dialect.ts';
import { type Cell, type FieldName, type FieldNames, pick } from './pick.ts';
import { type RawRecord, textOf, textsOf } from './raw.ts';
import { Values } from './values.ts';

/** The fields that every record may have: from the source's mapping if it names them, else as the dialect has them. */
export class Fields extends Values {
  // Both a record's identity and its row need these.
  private knownTitle: string | undefined;
  private knownUrl: string | undefined;
  private knownDate: Date | null = null;

  constructor(
    record: RawRecord,
    settings: Settings,
    readonly dialect: Dialect,
  ) {
    super(record, settings);
  }

  cell(field: FieldNames): Cell {
    return pick(this.record, field);
  }

  id(): string | undefined {
    const { idField } = this.settings;
    return (idField === undefined ? undefined : textOf(this.cell(idField).value)) ?? this.dialect.id(this);
  }

  title(): string {
    this.knownTitle ??= this.mappedText(this.settings.titleField, inlineText) ?? this.dialect.title(this);
    return this.knownTitle;
  }

  /** The full text, else the summary. */
  content(): string {
    return (
      this.mappedText(this.settings.contentField, htmlToText) ?? (this.dialect.content(this) || this.dialectSummary())
    );
  }

  /** The summary, else the full text. */
  summary(): string {
    return (
      this.mappedText(this.settings.contentField, htmlToText) ?? (this.dialectSummary() || this.dialect.content(this))
    );
  }

  url(): string | undefined {
    const { urlField } = this.settings;
    this.knownUrl ??= this.link(urlField === undefined ? this.dialect.url(this) : this.cell(urlField).value);
    if (this.knownUrl || !this.dialect.idMayBeLink) return this.knownUrl;
    const id = this.dialect.id(this);
    return id && isWebAddress(id) ? id : undefined;
  }

  tags(): string[] {
    const { tagsField } = this.settings;
    const value = tagsField === undefined ? this.dialect.tags?.(this) : this.cell(tagsField).value;
    const tags = typeof value === 'string' ? value.split(/[,;|]/) : textsOf(value);
    return unique(tags.map(inlineText).filter(Boolean));
  }

  publishedAt(): Date | null {
    if (this.knownDate) return this.knownDate;
    const cell = this.mapped(this.settings.dateField) ?? this.dialect.date?.(this);
    this.knownDate = cell ? this.date(cell) : null;
    return this.knownDate;
  }

  updatedAt(): Date | null {
    return this.dialect.updated ? this.date(this.dialect.updated(this)) : null;
  }

  /** The price, with the currency from the price itself, else from the record, else from the source. */
  mainPrice(
    cell: Cell | undefined = this.mapped(this.settings.priceField) ?? this.dialect.price?.(this),
  ): Price | null {
    const price = cell ? this.price(cell) : null;
    return price && { amount: price.amount, currency: price.currency ?? this.statedCurrency() };
  }

  statedCurrency(): string | undefined {
    const cell = this.dialect.currency?.(this);
    return (cell && this.currency(cell)) ?? this.settings.currency;
  }

  text(field: FieldName): string | undefined {
    return cleanText(textOf(this.cell(field).value) ?? '') || undefined;
  }

  private dialectSummary(): string {
    return this.dialect.summary?.(this) ?? '';
  }

  private mapped(field: FieldNames | undefined): Cell | undefined {
    return field === undefined ? undefined : this.cell(field);
  }

  private mappedText(field: FieldNames | undefined, clean: (text: string) => string): string | undefined {
    return field === undefined ? undefined : clean(textsOf(this.cell(field).value).join(' '));
  }
}

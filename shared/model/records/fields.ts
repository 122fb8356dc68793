import { unique } from '../../base/lists.ts';
import { saysSold } from '../../values/availability.ts';
import { roundedPrice } from '../../values/currency.ts';
import { isWebAddress } from '../../values/link.ts';
import { isAmbiguousPrice, type Price } from '../../values/price.ts';
import { SaleClock } from '../../values/sale.ts';
import { cleanText, htmlToText, inlineText } from '../../values/text.ts';
import { askWhichDecimal } from '../questions.ts';
import type { Settings } from '../source.ts';
import type { Dialect } from './dialect.ts';
import { type Cell, cleanTextOf, type FieldName, type FieldNames, namesIn, pick } from './pick.ts';
import { type ChosenColumns, type Computed, type RawRecord, textOf, textsOf } from './raw.ts';
import { isInSalePeriod, isOnSale, SALE_PRICE } from './sale.ts';
import { Values } from './values.ts';

type FieldSetting = Extract<keyof Settings, `${string}Field`>;

/** The names under which `compute` sets what these settings map. */
const COMPUTED_AS: Partial<Record<FieldSetting, string[]>> = {
  titleField: ['title'],
  contentField: ['content', 'raw_text'],
  urlField: ['url'],
  tagsField: ['tags'],
  dateField: ['published_at'],
  currencyField: ['currency'],
};

const NAMES_SALE_PRICE = new RegExp(`^(?:g:)?${SALE_PRICE}$`, 'i');
const NO_CELL: Cell = { name: '', value: undefined };

/** The fields that every record may have: from the source's expressions or mapping, else from the columns found, else by the dialect. */
export class Fields extends Values {
  /** The columns that its target has found, for the fields that the source does not map. */
  found: ChosenColumns = {};
  // Both a record's identity and its row need these.
  private knownTitle: string | undefined;
  private knownTags: string[] | undefined;
  private knownUrl: string | undefined;
  private knownPrice: Cell | undefined;
  private knownDate: Date | null = null;

  constructor(
    record: RawRecord,
    settings: Settings,
    readonly dialect: Dialect,
  ) {
    super(record, settings);
  }

  /** Outside its period a sale price is blank, in any format, whichever target or setting asks for it. */
  cell(field: FieldNames | null): Cell {
    const { record } = this;
    const cell = pick(record, field);
    if (!NAMES_SALE_PRICE.test(cell.name) || isInSalePeriod(this)) return cell;
    const others = Array.isArray(field) ? field.filter((one) => pick(record, one).name !== cell.name) : [];
    return others.length > 0 ? pick(record, others) : { ...cell, value: undefined };
  }

  /** What the source's expressions give as of the record's clock. */
  get computed(): Computed | undefined {
    let { computed } = this.record;
    while (computed?.later) {
      this.record.clock ??= new SaleClock();
      if (this.record.clock.isWithin({ end: new Date(computed.later.from) })) break;
      computed = computed.later.computed;
    }
    return computed;
  }

  /** Undefined unless an expression sets this field. */
  computedCell(name: string): Cell | undefined {
    const values = this.computed?.values;
    return values && Object.hasOwn(values, name) ? { name, value: values[name] } : undefined;
  }

  /** The list's own id or code for the record. In a table it is from the chosen column, so an `id` that only numbers the rows is none. */
  id(): string | undefined {
    const isStated = this.settings.idField !== undefined || this.computedCell('id');
    return this.record.origin.chosen && !isStated ? this.code() : this.statedId();
  }

  /** The id that the mapping or the dialect names. */
  statedId(): string | undefined {
    const computed = this.computedCell('id');
    if (computed) return textOf(computed.value);
    const { idField } = this.settings;
    return (idField === undefined ? undefined : textOf(this.cell(idField).value)) ?? this.dialect.id(this);
  }

  /** Its value in the column that was found to tell the records apart, unless that is a mere "-" or 0. */
  code(): string | undefined {
    const column = this.found.ownId ?? this.record.origin.chosen?.ownId;
    const code = column && cleanTextOf(this.cell(column));
    return code && /[\p{L}1-9]/u.test(code) ? code : undefined;
  }

  title(): string {
    this.knownTitle ??= this.mappedText('titleField', inlineText) ?? this.dialect.title(this);
    return this.knownTitle;
  }

  /** The full text, else the summary. */
  content(): string {
    return (
      this.mappedText('contentField', htmlToText) ?? (this.dialect.content(this) || this.dialect.summary?.(this) || '')
    );
  }

  /** The summary, else the full text. */
  summary(): string {
    return this.mappedText('contentField', htmlToText) ?? (this.dialect.summary?.(this) || this.dialect.content(this));
  }

  url(): string | undefined {
    const cell = this.mapped('urlField');
    this.knownUrl ??= this.link(cell ? cell.value : this.dialect.url(this));
    if (this.knownUrl || !this.dialect.idMayBeLink) return this.knownUrl;
    const id = this.dialect.id(this);
    return id && isWebAddress(id) ? id : undefined;
  }

  tags(): string[] {
    if (this.knownTags) return this.knownTags;
    const cell = this.mapped('tagsField');
    const value = cell ? cell.value : this.dialect.tags?.(this);
    const tags = typeof value === 'string' ? value.split(/[,;|]/) : textsOf(value);
    const filled = tags.map(inlineText).filter(Boolean);
    this.knownTags = filled.length > 1 ? unique(filled) : filled;
    return this.knownTags;
  }

  publishedAt(): Date | null {
    if (this.knownDate) return this.knownDate;
    const cell = this.mapped('dateField') ?? this.dialect.date?.(this);
    this.knownDate = cell ? this.date(cell) : null;
    return this.knownDate;
  }

  updatedAt(): Date | null {
    return this.dialect.updated ? this.date(this.dialect.updated(this)) : null;
  }

  /** The price, with the currency from the price itself, else from the record, else from the source. */
  mainPrice(cell: Cell = this.priceCell()): Price | null {
    if (!this.record.computed) return this.price(cell, () => this.statedCurrency());
    const computed = this.computedCell('price');
    // The price as it was read may name the currency, and is no fault of the record once it is replaced.
    const reader = computed ? new Values(this.record, this.settings) : this;
    const read = reader.price(cell, () => this.statedCurrency());
    const price = computed ? this.price(computed, () => read?.currency ?? this.statedCurrency()) : read;
    if (!price) return null;
    const currency = (this.computedCell('currency') && this.statedCurrency()) ?? price.currency;
    return { amount: computed ? roundedPrice(price.amount, currency) : price.amount, currency };
  }

  /** Of several, the first that counts. Shops write 0, "-" or "no" for the sale price of what is not on sale. */
  priceCell(): Cell {
    const field = this.fieldFor('priceField');
    if (field === undefined) {
      this.knownPrice ??= this.dialect.price?.(this) ?? NO_CELL;
      return this.knownPrice;
    }
    const cells = namesIn(field).map((one) => this.cell(one));
    const filled = cells.filter((cell) => textOf(cell.value) && !this.isIdleSale(cell));
    const counts = ({ value }: Cell): boolean => /[1-9]/.test(textOf(value) ?? '') || saysSold(textOf(value) ?? '');
    return (filled.length > 1 && filled.find(counts)) || (filled.at(-1) ?? NO_CELL);
  }

  /** Asks whether a price such as 9.000 is thousands, if nothing settles that. */
  refuseAmbiguousPrice(): void {
    const cell = this.priceCell();
    const text = textOf(cell.value);
    if (text && isAmbiguousPrice(text) && !this.mainPrice(cell)) throw askWhichDecimal(text, this.record.place);
  }

  statedCurrency(): string | undefined {
    const cell = this.mapped('currencyField') ?? this.dialect.currency?.(this);
    return (cell && this.currency(cell)) ?? this.settings.currency;
  }

  text(field: FieldName): string | undefined {
    return cleanTextOf(this.cell(field)) || undefined;
  }

  private isIdleSale({ name }: Cell): boolean {
    const { salePrice, saleStarts = [], saleEnds = [] } = this.found;
    return name === salePrice && !isOnSale(this, this.cell(saleStarts), this.cell(saleEnds));
  }

  /** Null where the source says not to read it, and no joined file has it. */
  private fieldFor(setting: FieldSetting): FieldNames | null | undefined {
    const mapped = this.settings[setting];
    return mapped ?? this.found[setting] ?? mapped;
  }

  private mapped(setting: FieldSetting): Cell | undefined {
    const field = this.fieldFor(setting);
    return this.computedFor(setting) ?? (field === undefined ? undefined : this.cell(field));
  }

  private computedFor(setting: FieldSetting): Cell | undefined {
    return this.record.computed && COMPUTED_AS[setting]?.map((name) => this.computedCell(name)).find(Boolean);
  }

  private mappedText(setting: FieldSetting, clean: (text: string) => string): string | undefined {
    const cell = this.mapped(setting);
    // An expression gives text, and no markup.
    return cell && (this.computedFor(setting) ? cleanText : clean)(textsOf(cell.value).join(' '));
  }
}

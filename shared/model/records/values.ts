import { at, notice, type RemarkStarting } from '../../base/notices.ts';
import { quote, type Warn } from '../../base/warnings.ts';
import { findCurrency, hasSign, parseCurrency } from '../../values/currency.ts';
import { isAmbiguousDate, parseDate } from '../../values/date.ts';
import { parseFlag } from '../../values/flag.ts';
import { resolveLink } from '../../values/link.ts';
import { parseNumber } from '../../values/number.ts';
import { isAmbiguousPrice, type Price, parsePrice, sharedSignOf } from '../../values/price.ts';
import type { Settings } from '../source.ts';
import { partnerAt } from './joined.ts';
import type { Cell } from './pick.ts';
import { childOf, type Notation, type Origin, type RawRecord, type RawValue, textOf } from './raw.ts';

type AboutValue = RemarkStarting<'{column} {value}'>;

/** Turns one record's values into dates, numbers and links. What is unreadable becomes null, with a warning. */
export class Values {
  /** Unset while a record is only being identified, so that each warning is given once, when it is normalised. */
  report: Warn | undefined;

  constructor(
    readonly record: RawRecord,
    readonly settings: Settings,
  ) {}

  link(value: RawValue | undefined): string | undefined {
    const { base } = this.record.origin;
    const ownBase = resolveLink(textOf(this.record.data['@xml:base']), base);
    const text = textOf(value);
    // A workbook's cell may show one thing and link to another.
    const linked = text && textOf(childOf(this.record.inherited?.links, text));
    return resolveLink(linked || text, ownBase ?? base);
  }

  date(cell: Cell): Date | null {
    const text = textOf(cell.value);
    if (!text) return null;
    const date = parseDate(text, { timezone: this.settings.timezone, dateOrder: this.notationOf(cell).dateOrder });
    if (date) return date;
    return this.unreadable(cell, isAmbiguousDate(text) ? 'ambiguous_date' : 'not_a_date');
  }

  /** A price of 0 is none. `fallback` gives the currency of a price that names none. */
  price(cell: Cell, fallback?: () => string | undefined): Price | null {
    const text = textOf(cell.value);
    if (!text) return null;
    const decimal = typeof cell.value === 'number' ? '.' : this.notationOf(cell).decimal;
    const assumed = (): string | undefined =>
      this.currencyAround(cell) ?? fallback?.() ?? this.whereIs(cell).origin.currency;
    const currency = isAmbiguousPrice(text) ? assumed() : undefined;
    const price = parsePrice(text, { decimal, currency, machineWritten: !this.whereIs(cell).origin.columns });
    if (!price) return this.unreadableNumber(cell, 'not_a_price');
    if (price.amount <= 0) return null;
    const sign = sharedSignOf(text);
    if (!sign) return { amount: price.amount, currency: price.currency ?? currency ?? assumed() };
    // "$5" in a Canadian list is in its own dollars, and "¥900" in a list in tenge is not in tenge.
    const usual = assumed();
    if (usual && hasSign(usual, sign)) return { amount: price.amount, currency: usual };
    if (!price.currency) this.unreadable(cell, 'sign_unclear');
    return price;
  }

  number(cell: Cell): number | null {
    const text = textOf(cell.value);
    if (!text || typeof cell.value === 'number') return text ? Number(text) : null;
    const byFormat = !this.whereIs(cell).origin.columns && text.includes('.') ? '.' : undefined;
    const { decimal } = this.notationOf(cell);
    const number = parseNumber(text, decimal ?? byFormat) ?? parsePrice(text, { decimal })?.amount;
    return number ?? this.unreadableNumber(cell, 'not_a_number');
  }

  integer(cell: Cell): number | null {
    const number = this.number(cell);
    return number === null || Number.isSafeInteger(number) ? number : this.unreadable(cell, 'not_a_whole_number');
  }

  flag(cell: Cell): boolean | null {
    const text = textOf(cell.value);
    return text ? (parseFlag(text) ?? this.unreadable(cell, 'not_a_flag')) : null;
  }

  currency(cell: Cell): string | undefined {
    const text = textOf(cell.value);
    return text && (parseCurrency(text) ?? this.unreadable(cell, 'not_a_currency') ?? undefined);
  }

  /** How this cell's column writes numbers and dates. What is known of a joined file comes before the source's settings. */
  notationOf(cell: Cell): Notation {
    const { origin, name } = this.whereIs(cell);
    const column = origin.spellings?.[name];
    const [first, second] = origin === this.record.origin ? [this.settings, column] : [column, this.settings];
    return { decimal: first?.decimal ?? second?.decimal, dateOrder: first?.dateOrder ?? second?.dateOrder };
  }

  /** Warns that a cell cannot be read, and gives the null that is stored for it. */
  unreadable({ name, value }: Cell, why: AboutValue): null {
    this.report?.(at(this.record.place, notice(why, { column: name, value: quote(textOf(value)) })));
    return null;
  }

  private unreadableNumber(cell: Cell, why: AboutValue): null {
    const ambiguous = isAmbiguousPrice(textOf(cell.value) ?? '');
    return this.unreadable(cell, ambiguous ? 'ambiguous_number' : why);
  }

  /** The file that a cell is from, which may be a joined one, and the cell's name there. */
  private whereIs({ name }: Cell): { origin: Origin; name: string } {
    const joined = partnerAt(this.record, name);
    return joined ? { origin: joined.partner.origin, name: joined.field } : { origin: this.record.origin, name };
  }

  /** A currency that stands in an attribute, in the cell's number format or in the header. */
  private currencyAround({ name, value }: Cell): string | undefined {
    const stated = textOf(childOf(value, '@currency') ?? childOf(this.record.inherited?.currencies, name));
    return (stated && parseCurrency(stated)) ?? (name === 'price' ? undefined : findCurrency(name));
  }
}

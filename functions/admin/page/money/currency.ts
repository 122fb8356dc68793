import { type Language, language } from '../i18n/index.ts';
import { serverConfig } from '../lib/config.ts';
import { redraw } from '../lib/redraw.ts';
import type { Choice } from '../ui/fields.tsx';

/** These are offered first. */
export const USUAL_CURRENCIES = ['KZT', 'RUB', 'USD', 'EUR', 'GBP'];

/** A row that was converted has `listed_price` and `listed_currency` beside `price` and `currency`. */
export type Priced = Record<string, unknown>;

export function isPriced(collection: string): boolean {
  return serverConfig.priced.includes(collection);
}

export function rememberCurrency(currency: string): void {
  localStorage.setItem('currency', currency);
  redraw();
}

/** The currency that Browse shows this list in. Undefined for the sellers' own, and for a list without prices. */
export function currencyFor(list: string): string | undefined {
  return (isPriced(serverConfig.listed[list] ?? '') && localStorage.getItem('currency')) || undefined;
}

const namesIn: Partial<Record<Language, Intl.DisplayNames>> = {};

export function currencyName(code: string): string {
  namesIn[language] ??= new Intl.DisplayNames(language, { type: 'currency', fallback: 'none' });
  return (/^[A-Z]{3}$/.test(code) && namesIn[language]?.of(code)) || '';
}

export function currencyChoices(codes: string[]): Choice[] {
  const ordered = new Set([...USUAL_CURRENCIES.filter((code) => codes.includes(code)), ...codes.toSorted()]);
  return [...ordered].map((code) => [code, [code, currencyName(code)].filter(Boolean).join(', ')]);
}

/** Once prices are converted, the seller's own currency is in `listed_currency`. A filter on it must follow. */
export function filtersUnder(currency: string, filters: string[]): string[] {
  return filters.map((filter) => filter.replace(/^(?:listed_)?currency=/, currency ? 'listed_currency=' : 'currency='));
}

/** The row with the seller's own price, which is the one to edit. */
export function asListed<Row extends Priced>(row: Row): Row {
  return 'listed_price' in row ? { ...row, price: row.listed_price, currency: row.listed_currency } : row;
}

/** A price that has no rate stays the seller's own. */
export function convertedIfPossible<Row extends Priced>(row: Row): Row {
  return row.price === null ? asListed(row) : row;
}

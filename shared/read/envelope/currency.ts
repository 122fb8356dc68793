import { present, unique } from '../../base/lists.ts';
import { parseCurrency } from '../../values/currency.ts';
import { flatFields } from '../dialects/generic.ts';
import type { Entry } from './entries.ts';

export function mayTellOfCurrency(name: string): boolean {
  return /^(?:(?:price)?currency(?:code|id)?|валюта)$/.test(name);
}

/** The one currency that a file names beside its records. One with an exchange rate is not the currency of its prices. */
export function findFileCurrency(envelope: Entry[]): string | undefined {
  const entries = envelope.filter(({ name, aboutRecords }) => aboutRecords && mayTellOfCurrency(name));
  const fields = entries.flatMap(({ value }) => [...flatFields(value)]);
  if (fields.some(([key, [rate]]) => /rate|курс/i.test(key) && Number(rate) !== 1)) return undefined;
  // Beside a code, a sign such as "$" may stand for several currencies.
  const texts = fields.flatMap(([key, written]) => (/symbol|sign|prefix|suffix/i.test(key) ? [] : written));
  const codes = unique(texts.map(parseCurrency).filter(present));
  return codes.length === 1 ? codes[0] : undefined;
}

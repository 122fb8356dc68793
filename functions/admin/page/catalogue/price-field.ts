import { isAmbiguousPrice, type Price, parsePrice } from '../../portable.ts';
import { t } from '../i18n/index.ts';

/** A stored price as a field's text, which reads back as that very number. */
export function priceText(price: number | null | undefined): string {
  const text = String(price ?? '');
  return isAmbiguousPrice(text) ? `${text}0` : text;
}

/** Read as in a price list. A browser's number field would take "1500,50" for 150050. */
export function readPrice(text: string): { price: Price | null; fault?: string } {
  const price = parsePrice(text.trim());
  if (price || !text.trim()) return { price };
  return {
    price,
    fault: t(
      isAmbiguousPrice(text)
        ? 'This may be thousands or a fraction. Write it like 1500 or 1,50.'
        : 'Write a price, like 1500 or 1500,50.',
    ),
  };
}

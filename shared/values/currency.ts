import { cached } from '../base/cache.ts';

const SPELLINGS: Record<string, string> = {
  RUB: '₽ rur р руб рубль рубля рублей рубли рублях',
  KZT: '₸ тг тнг тенге теңге',
  USD: '$ us$ долл доллар доллара долларов долларах dollar dollars',
  EUR: '€ euro euros евро',
  GBP: '£',
  UAH: '₴ грн',
  PLN: 'zł',
  CZK: 'kč',
  BRL: 'r$',
  CAD: 'c$ ca$',
  AUD: 'a$ au$',
  TRY: '₺ tl',
  RON: 'lei',
  BGN: 'лв',
  IDR: 'rp',
  CNY: '元 rmb',
  UZS: 'сум',
  INR: '₹',
  KRW: '₩',
  KGS: 'сом',
};

const BY_SPELLING = new Map(
  Object.entries(SPELLINGS).flatMap(([code, spellings]) => spellings.split(' ').map((spelling) => [spelling, code])),
);
let isoCodes: Set<string> | undefined;

/** The ISO 4217 code for a code, sign or word that is nothing but a currency. */
export function parseCurrency(written: string): string | undefined {
  const word = written.normalize('NFKC').trim().replace(/\.$/, '');
  const code = word.toUpperCase();
  isoCodes ??= new Set(Intl.supportedValuesOf('currency'));
  return BY_SPELLING.get(word.toLowerCase()) ?? (isoCodes.has(code) ? code : undefined);
}

/** The currency named inside a longer text, such as the header "Price, EURO". */
export function findCurrency(text: string): string | undefined {
  const words = text.match(/\p{L}{0,2}\$|\p{Sc}|\p{L}+/gu) ?? [];
  // These are currency codes too, but in a header they are far more often words.
  const ordinary = /^(?:all|top|try|cup|mad|gel|pen|bob|sos|mop|ron|std|lit|rol|sit|tmt|tl|rp|lei|сум|р)$/i;
  return words
    .filter((word, index) => !ordinary.test(word) || (index > 0 && /^(?:TRY|GEL|RON|PEN|TL|Rp|lei|р)$/.test(word)))
    .map(parseCurrency)
    .find(Boolean);
}

const signOf = cached(5000, (currency) => {
  const format = new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay: 'narrowSymbol' });
  return format
    .formatToParts(0)
    .find(({ type }) => type === 'currency')
    ?.value.toLowerCase();
});

const OTHER_SIGNS: Record<string, string> = { INR: 'rs', JPY: '円' };

/** Whether prices in the currency may be written with a sign such as "$", "¥" or "kr", which several currencies have. */
export function hasSign(currency: string, written: string): boolean {
  const sign = written.normalize('NFKC').toLowerCase().replace(/\.$/, '');
  return sign === signOf(currency) || sign === OTHER_SIGNS[currency];
}

const fractionDigits = cached(
  5000,
  (currency) =>
    new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits ?? 2,
);

/** The places of the currency's smallest unit: 2 for the euro, and 0 for the yen. Without a currency, 2. */
export function decimalsOf(currency = 'XXX'): number {
  return fractionDigits(currency);
}

/** To the currency's smallest unit. */
export function roundedPrice(amount: number, currency?: string): number {
  const scale = 10 ** decimalsOf(currency);
  // 1.005 times 100 is a hair under 100.5.
  return Math.round(Number((amount * scale).toPrecision(15))) / scale;
}

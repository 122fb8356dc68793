import { failure } from '../../../../base/errors.ts';
import { someOf } from '../../../../base/notices.ts';
import { quote } from '../../../../base/warnings.ts';
import { whichOf } from '../../../../model/questions.ts';
import { foldName } from '../../../../model/records/pick.ts';
import { type RawObject, textOf } from '../../../../model/records/raw.ts';
import type { Settings } from '../../../../model/source.ts';
import { type Classifier, listIn, nameOf } from './classifier.ts';

const NOT_ASKED_OF_BUYERS =
  /закуп|себестоим|учетн|учётн|приход|поступлен|стар(?:ая|ые)|до скидки|purchase|cost|\bold\b/i;

const NUMBERED_CURRENCIES = new Map(
  Object.entries({ 398: 'KZT', 643: 'RUB', 840: 'USD', 933: 'BYN', 978: 'EUR', 980: 'UAH' }),
);

/** One of an offer's prices. 1C gives it one of each type, such as retail and wholesale. */
interface TypedPrice {
  type: string;
  amount: string | undefined;
  currency: string | undefined;
}

export function pricesOf(offer: RawObject, { priceTypes }: Classifier): TypedPrice[] {
  return listIn(offer, 'Цены', 'Цена').map((price) => {
    const id = textOf(price.ИдТипаЦены) ?? '';
    const type = priceTypes.get(id);
    const currency = textOf(price.Валюта) ?? textOf(type?.Валюта);
    return { type: nameOf(type)?.slice(0, 200) ?? id, amount: textOf(price.ЦенаЗаЕдиницу), currency };
  });
}

/** The one type that is the price for the whole file, and the key that it goes under. None where `priceField` names something else. */
export function choosePriceType(types: string[], { priceField }: Settings): { type: string; key: string } | undefined {
  const named = types.find((type) => foldName(type) === foldName(String(priceField)));
  if (named !== undefined) return { type: named, key: String(priceField) };
  const asked = types.filter((type) => !NOT_ASKED_OF_BUYERS.test(type));
  const [type, ...others] = asked.length > 0 ? asked : types;
  if (others.length === 0) return type === undefined ? undefined : { type, key: 'Цена' };
  if (priceField !== undefined) return undefined;
  throw failure('several_price_types', { types: someOf(types.map(quote)) }).asking(whichOf('priceField', types));
}

export function priceOfType(prices: TypedPrice[], wanted: string): RawObject | undefined {
  const { amount, currency } = prices.find(({ type }) => type === wanted) ?? {};
  if (!amount) return undefined;
  // 1C may give a currency by its number.
  const code = currency && (NUMBERED_CURRENCIES.get(currency) ?? currency);
  return { '#text': amount, ...(code && { '@currency': code }) };
}

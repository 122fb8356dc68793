import { failure } from '../../../../base/errors.ts';
import { asList, mapped, present, replayable } from '../../../../base/lists.ts';
import { visitAll } from '../../../../base/turns.ts';
import { quote } from '../../../../base/warnings.ts';
import { mappedFields } from '../../../../model/mapping.ts';
import { foldName } from '../../../../model/records/pick.ts';
import { childOf, type Origin, type RawObject, type RawRecord, setKey, textOf } from '../../../../model/records/raw.ts';
import type { Settings } from '../../../../model/source.ts';
import { parseFlag } from '../../../../values/flag.ts';
import { parseCount } from '../../../../values/number.ts';
import { detached } from '../../../../values/text.ts';
import type { Entry } from '../../../envelope/entries.ts';
import type { XmlDocument } from '../document.ts';
import { repeatedFields, repeatsIn, withListsMarked } from '../lists.ts';
import type { Span } from '../scan.ts';
import { Classifier, idOf, listIn, nameOf } from './classifier.ts';
import { choosePriceType, priceOfType, pricesOf } from './prices.ts';

/** What an offer takes from its product, where one file holds both. */
const FROM_PRODUCT = ['Наименование', 'Артикул', 'Описание', 'Картинка', 'Изготовитель', 'Группы'];

/** These become one price and one count, and would be their rivals if they stayed. */
const SUMMED_UP = ['Цены', 'Остатки', 'Склад'];

const ONLY_CHANGES = 'содержиттолькоизменения';

const isProduct = ({ path }: Span): boolean => path.endsWith('.товар');
/** An offer's id is its product's, with "#" and its characteristic's where it has one. */
const productIdOf = (offer: RawObject): string => idOf(offer).split('#')[0] ?? '';

/** Some versions give the characteristic apart, and a nil GUID for none. */
function withVariantId(offer: RawObject): RawObject {
  const variant = textOf(offer.ИдХарактеристики) ?? '';
  return /[^0-]/.test(variant) && !idOf(offer).includes('#') ? { ...offer, Ид: `${idOf(offer)}#${variant}` } : offer;
}

function isWithdrawn(data: RawObject): boolean {
  const status = textOf(data['@Статус'] ?? data.Статус) ?? '';
  return parseFlag(textOf(data.ПометкаУдаления) ?? '') === true || /^удал[её]н$/i.test(status);
}

/** The stated total, else the sum over the warehouses, which each version of the format lists in its own way. */
function quantityOf(data: RawObject): string | undefined {
  if (isWithdrawn(data)) return '0';
  const counts = [
    ...asList(data.Склад).map((store) => childOf(store, '@КоличествоНаСкладе')),
    ...listIn(data, 'Остатки', 'Остаток').flatMap((rest) =>
      [rest, ...asList(rest.Склад)].map((one) => childOf(one, 'Количество')),
    ),
  ]
    .map(textOf)
    .filter(present)
    .map(parseCount)
    .filter(present);
  const sum = counts.reduce((total, count) => total + Math.max(0, count), 0);
  return textOf(data.Количество) ?? (counts.length > 0 ? String(sum) : undefined);
}

function classifierOf(document: XmlDocument, context: Span[]): Classifier {
  const classifier = new Classifier();
  for (const span of context) {
    const data = document.dataOf(span);
    classifier.add(span.path.endsWith('.типыцен') ? { ТипыЦен: data } : data);
  }
  return classifier;
}

/** 1C's exchange files: `import.xml` has products, `offers.xml` their prices and stock, and one file may have both. */
export async function readCommerceMl(
  document: XmlDocument,
  { spans, context, envelope }: { spans: Span[]; context: Span[]; envelope: Entry[] },
  origin: Origin,
  settings: Settings,
): Promise<Iterable<RawRecord>> {
  const classifier = classifierOf(document, context);
  const priceTypes = new Set<string>();
  const products = new Map<string, Span>();
  const productIds = new Map<Span, string>();
  const offered = new Set<string>();
  const hasPackage = [...(settings.itemPath ? [] : context), ...spans].some(({ path }) =>
    path.includes('.пакетпредложений.'),
  );
  let countsStock = false;
  await visitAll(spans, (span) => {
    const data = document.dataOf(span);
    for (const { type } of pricesOf(data, classifier)) priceTypes.add(type);
    countsStock ||= !isWithdrawn(data) && quantityOf(data) !== undefined;
    if (!isProduct(span)) offered.add(detached(productIdOf(data)));
    else if (hasPackage && idOf(data)) {
      const id = detached(idOf(data));
      products.set(id, span);
      productIds.set(span, id);
    }
  });
  const chosen = choosePriceType([...priceTypes], settings);
  // 1C says so in an attribute or in an element, by its version.
  const onlyChanges = envelope.some(({ name, value }) => name === ONLY_CHANGES && parseFlag(textOf(value) ?? ''));
  // Among changes, a product without an offer is one whose price and stock are as they were.
  const kept = spans.filter(
    (span) => !productIds.has(span) || !(onlyChanges || offered.has(productIds.get(span) ?? '')),
  );

  /** A record replaces its whole row, so a changed one must have all that a full export gives. */
  function lackedBy(span: Span): string | undefined {
    const own = document.dataOf(span);
    if (!nameOf(own) && !nameOf(fromProduct(own))) return 'Наименование';
    if (isProduct(span)) return undefined;
    if (products.size > 0 && !products.has(productIdOf(own))) return 'Товар';
    if (own.Цены === undefined) return 'Цены';
    return countsStock && quantityOf(own) === undefined ? 'Количество' : undefined;
  }
  await visitAll(onlyChanges ? kept : [], (span) => {
    const element = lackedBy(span);
    if (element) throw failure('partial_changes', { id: quote(idOf(document.dataOf(span))), element });
  });

  const isMapped = (key: string): boolean =>
    mappedFields(settings).some(({ field }) => foldName(String(field)).startsWith(foldName(key)));
  const dropped = SUMMED_UP.filter((key) => !isMapped(key));

  function fromProduct(offer: RawObject): RawObject {
    const span = products.get(productIdOf(offer));
    const data = span ? document.dataOf(span) : {};
    const shared = FROM_PRODUCT.filter((key) => data[key]).map((key) => [key, data[key]]);
    return Object.fromEntries([...classifier.propertiesOf(data), ...shared]);
  }

  function flattened(own: RawObject, isOnOffer: boolean): RawObject {
    const filled = Object.entries(own).filter(([key, value]) => value !== '' && !dropped.includes(key));
    const data: RawObject = {
      ...fromProduct(own),
      ...Object.fromEntries([...classifier.propertiesOf(own), ...filled]),
    };
    const found = {
      ...(chosen && { [chosen.key]: priceOfType(pricesOf(own, classifier), chosen.type) ?? '' }),
      Количество: isOnOffer ? (quantityOf(own) ?? (countsStock ? '' : undefined)) : '0',
      Производитель: textOf(data.Производитель) ?? nameOf(data.Производитель ?? data.Изготовитель),
    };
    for (const [key, value] of Object.entries(found)) if (value !== undefined) setKey(data, key, value);
    return data;
  }

  function* records(): Generator<RawRecord> {
    for (const [index, span] of kept.entries()) {
      const content = document.contentOf(span);
      const data = content.problem
        ? content.data
        : flattened(withVariantId(content.data), offered.size === 0 || !isProduct(span) || Boolean(content.data.Цены));
      const path = classifier.categoryPathOf(data);
      yield { ...content, data, origin, place: `record ${index + 1}`, inherited: path && { category_path: path } };
    }
  }
  const repeated = await repeatedFields(records(), repeatsIn);
  return replayable(() => mapped(records(), (record) => withListsMarked(record, repeated)));
}

import { present } from '../../base/lists.ts';
import { parseAvailability, saysSold } from '../../values/availability.ts';
import { findCurrency, parseCurrency } from '../../values/currency.ts';
import { isCode } from '../../values/figure.ts';
import { parseFlag } from '../../values/flag.ts';
import { parsePrice } from '../../values/price.ts';
import { quantityOf } from '../../values/quantity.ts';
import { amountOf, ask, askOrNone, type Candidate, type Decision, distinct, everyRow } from './evidence.ts';

// Where a role has no column, the columns that nothing reads are judged by their values. A header can only rule one out.

const MOST = 0.8;
/** Counts that are never this low, and take only a few values, are rather weights, speeds or the sizes of packs. */
const LOW_STOCK = 5;
const FEW_VALUES = 12;
const FEW_ROWS = 5;
const MANY_ROWS = 20;

function countsUp({ name, values }: Candidate): boolean {
  const steps = values.filter((value, index) => Number(value) === Number(values[index - 1]) + 1);
  // Few rows show little, unless the numbers start at one, or open the table without a header.
  const isEnough = name === 'column_0' || values.length >= (Number(values[0]) <= 1 ? 3 : FEW_ROWS);
  return isEnough && steps.length >= MOST * (values.length - 1);
}

/** 1, 1, 2, 2, 2, 3 all down a long list: the shelf or the box that each row is in. */
function numbersGroups({ values, variety }: Candidate): boolean {
  const staysOrSteps = (value: string, index: number): boolean =>
    [0, 1].includes(Number(value) - Number(values[index - 1] ?? 1));
  return values[0] === '1' && values.length >= MANY_ROWS && variety > 2 && values.every(staysOrSteps);
}

/** Sellers end their prices in 0, 5 or 9, as only three in ten counts or measurements do. */
function holdsRoundAmounts(column: Candidate): boolean {
  return column.variety >= FEW_ROWS && column.holds((value) => /^[1-9][\d\s]+[059]$/.test(value), 0.9);
}

/** Years, codes and row numbers measure nothing. */
function holdsMeasures(column: Candidate): boolean {
  const holdsYears = column.holds((value) => /^(?:19\d\d|20[0-3]\d)$/.test(value), MOST);
  const holdsCodes = column.holds((value) => /^(?:0\d+|\d{8,})$/.test(value), 0.5);
  return !column.hasTextRole && !holdsYears && !holdsCodes && !countsUp(column) && !numbersGroups(column);
}

function namesCurrency(column: Candidate): boolean {
  const hasCurrency = (value: string): boolean => Boolean(parsePrice(value, { decimal: '.' })?.currency);
  return (
    Boolean(findCurrency(column.name)) || column.holds((value) => hasCurrency(value) || /\p{Sc}/u.test(value), 0.5)
  );
}

function mayBePrice(column: Candidate, sells: boolean): boolean {
  const { price, stock, status, isOtherNumber } = column.meaning;
  const isMoney = Boolean(price?.isNamed) || namesCurrency(column);
  // Beside its prices, a list may have "on request" and zeros.
  const holdsAmounts =
    column.holds((value) => amountOf(value) > 0, isMoney ? 0.1 : 0.5) && column.values.some((value) => value !== '1');
  if (!holdsAmounts || isMoney) return holdsAmounts;
  if (isOtherNumber || !holdsMeasures(column)) return false;
  if (column.holds((value) => /\d[.,]\d\d$/.test(value), sells ? 0.2 : 0.9)) return true;
  // "10-50 pcs" heads the price of so many.
  return (
    (sells || holdsRoundAmounts(column)) && !status && (!stock || (stock.kind === 'count' && /\d/.test(column.name)))
  );
}

/**
 * Asks about unread columns that look like the price, where no usual price was chosen. `sells` is false where nothing says
 * that the rows are goods. Only a currency, cents or round amounts then make a number a likely price.
 */
export function missingPrice(unread: Candidate[], chosen: Candidate[], sells: boolean): Decision | undefined {
  const priced = chosen.filter((column) => column.holds((value) => amountOf(value) > 0, 0));
  const kinds = priced.map(({ meaning }) => meaning.price?.kind);
  if (kinds.some((kind) => kind !== 'sale' && kind !== 'recommended')) return undefined;
  const sale = priced.find(({ meaning }) => meaning.price?.kind === 'sale');
  // A sale price that every row has needs no regular one.
  const amounts = distinct(unread.filter((column) => column.filled > (sale?.filled ?? 0) && mayBePrice(column, sells)));
  if (amounts.length === 0) return undefined;
  const withSale = sale ? amounts.map((column) => [sale, column]) : [];
  return { columns: chosen, question: askOrNone('priceField', [...withSale, ...amounts, ...priced], ' → ') };
}

/** A column of currencies is taken, unless it may belong to another price or contradicts the source's own currency. */
export function findCurrencies(unread: Candidate[], prices: Candidate[], stated?: string): Decision | undefined {
  if (prices.length === 0 || prices.every(namesCurrency)) return undefined;
  const holdsCurrencies = (column: Candidate): boolean =>
    column.holds((value) => Boolean(parseCurrency(value)), MOST) &&
    // "TOP" and "ALL" are codes too.
    column.values.some((value) => findCurrency(`in ${value}`));
  const columns = distinct(unread.filter(holdsCurrencies));
  const [first] = columns;
  if (!first) return undefined;
  const hasOtherPrice = unread.some(({ meaning }) => meaning.price?.isNamed);
  const contradicts = stated && !first.values.every((value) => parseCurrency(value) === stated);
  if (columns.length === 1 && !hasOtherPrice && !contradicts) return { columns };
  return { columns: [], question: askOrNone('currencyField', columns) };
}

function holdsNames(column: Candidate): boolean {
  const isName = (value: string): boolean =>
    /\p{L}{2}/u.test(value) && !isCode(value) && !/^(?:https?:\/\/|www\.)|^\S+@\S+\.\w+$/i.test(value);
  return column.holds(isName, 0.6) && !column.holds((value) => quantityOf(value) !== null, MOST);
}

/**
 * Looks for the title among the unread columns, and asks unless only one holds varied text. `doubted` is a column that is
 * headed as the title, but is empty or holds no words.
 */
export function findTitle(
  unread: Candidate[],
  doubted: Candidate | undefined,
  rows: number,
  isPriced: boolean,
): Decision | undefined {
  const texts = distinct(
    unread.filter((column) => !column.hasTextRole && column.filled * 2 > rows && holdsNames(column)),
  );
  // Units and categories repeat, and titles seldom do.
  const varied = texts.filter(({ variety, values }) => variety * 2 > values.length);
  // A price is of no use without a title, so beside one even a column of repeated text is worth a question.
  if (varied.length === 0 && !(isPriced && !doubted && texts.length > 0)) return undefined;
  if (varied.length === 1) return { columns: varied };
  const current = doubted ? [doubted] : [];
  const answers = [...texts, ...current.filter(({ isEmpty }) => !isEmpty)];
  return { columns: current.length > 0 ? current : varied.slice(0, 1), question: ask('titleField', answers) };
}

/** Asks which column is the artist, where a list of music has none and its titles do not include one. */
export function missingArtist(unread: Candidate[], [title]: Candidate[], [format]: Candidate[]): Decision | undefined {
  const isMusic = /album|альбом/i.test(title?.name ?? '') || format?.values.some(isMedium);
  if (!title || !isMusic || title.holds((value) => / [-–—/] /.test(value), 0.5)) return undefined;
  const names = unread.filter(
    (column) => !column.hasTextRole && column.filled >= MOST * title.filled && column.variety > 1 && holdsNames(column),
  );
  return names.length > 0 ? { columns: [], question: askOrNone('artistField', names) } : undefined;
}

export function isMedium(value: string): boolean {
  return /^(?:\d{1,2} ?[x×х]? ?)?(?:lp|ep|cd|sacd|mc|dvd|vinyl|cassette|винил|кассета|(?:7|10|12)["”″])(?:$|[\s,+(])/i.test(
    value.length > 30 ? '' : value,
  );
}

/** Long numbers of one length that never repeat. Nobody's stock is so even. */
function holdsSerialNumbers({ values, variety }: Candidate): boolean {
  const length = values[0]?.length ?? 0;
  const isSerial = (value: string): boolean => value.length === length && /^\d{5,}$/.test(value);
  return variety === values.length && values.every(isSerial) && !values.every((value) => value.endsWith('0'));
}

function holdsCounts(column: Candidate): boolean {
  const { values, variety, meaning } = column;
  const counts = values.map(quantityOf).filter(present);
  const isCounted = values.some((value) => /\d/.test(value) && quantityOf(value) !== null);
  const isPrice = meaning.price?.isNamed || meaning.price?.kind === 'recommended';
  if (isPrice || !isCounted || counts.length < MOST * values.length) return false;
  if (!counts.every(Number.isInteger) || !holdsMeasures(column) || namesCurrency(column)) return false;
  if (meaning.mentionsStock) return true;
  // A buyer's order column is all zeros, and a column of ones says what is assumed anyway.
  if (variety === 1 && (values.length >= FEW_ROWS || Number(counts[0]) <= 1)) return false;
  const isRounded = values.some((value) => /[<>+]/.test(value));
  const isVaried = variety > FEW_VALUES || variety * 4 > values.length;
  return isRounded || Math.min(...counts) <= LOW_STOCK || (isVaried && !holdsSerialNumbers(column));
}

/** "Was" and "Base" keep in step with the price, and "Sale" over 1 and 0 is a flag. */
function isAboutPrice(column: Candidate, price: Candidate | undefined): boolean {
  if (column.meaning.price && column.values.every((value) => amountOf(value) <= 1)) return true;
  if (!price || !(column.meaning.price || column.meaning.isFormer || column.filled >= FEW_ROWS)) return false;
  const isInStep = (cells: string[]): boolean => {
    const [own = 0, asked = 0] = cells.map(amountOf);
    return !cells[0] || asked === 0 || (own >= asked / 3 && own <= asked * 3);
  };
  return !price.isEmpty && everyRow([column, price], isInStep);
}

/**
 * Asks about unread columns that look like stock. Without a column of stock, every offer would count as one copy. Beside
 * the columns of warehouses, an unread one may be a warehouse too.
 */
export function missingStock(unread: Candidate[], chosen: Candidate[], price?: Candidate): Decision | undefined {
  if (chosen.some(({ meaning }) => !meaning.stock?.place || meaning.stock.kind === 'free')) return undefined;
  const mayBeStock = ({ meaning: { isOtherNumber, mentionsStock, stock } }: Candidate): boolean =>
    chosen.length > 0 ? !isOtherNumber && !stock : !isOtherNumber || mentionsStock;
  const counts = unread.filter((column) => mayBeStock(column) && holdsCounts(column) && !isAboutPrice(column, price));
  if (counts.length === 0) return undefined;
  const all = [...chosen, ...counts];
  if (chosen.length === 0)
    return {
      columns: [],
      question: askOrNone('quantityField', [...counts, ...(all.length > 1 ? [all] : [])], ' + '),
    };
  return { columns: chosen, question: ask('quantityField', [chosen, all, ...counts], ' + ') };
}

/** Asks about unread columns that say "in stock" or "sold". A mere "yes" or "no" may be about anything. */
export function missingStatus(unread: Candidate[], chosen: Candidate[]): Decision | undefined {
  const isAboutStock = (value: string): boolean =>
    saysSold(value) || (parseAvailability(value) === true && (parseFlag(value) === null || /^есть$/i.test(value)));
  const statuses = unread.filter(
    (column) =>
      column.holds((value) => parseAvailability(value) !== null, 0.5) &&
      column.values.some(isAboutStock) &&
      column.values.some((value) => parseAvailability(value) === false),
  );
  if (chosen.length > 0 || statuses.length === 0) return undefined;
  return { columns: [], question: askOrNone('statusField', statuses) };
}

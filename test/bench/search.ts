import { searchScope } from '../../shared/operations/search.ts';
import { countFacets } from '../../shared/search/facets.ts';
import { findRows } from '../../shared/search/find.ts';
import { prepareSearch } from '../../shared/search/search.ts';
import { searchTerms } from '../../shared/search/terms.ts';
import { DOCUMENT_SEARCH } from '../../shared/targets/documents/searchable.ts';
import { nameMaker } from './inputs.ts';
import { report, round } from './measure.ts';
import { effort, fill, queryCounters, timeHeader } from './scale.ts';

/** Fewer, for a database that is emulated, but at least 2,000, so that the articles reach a second day. */
const ROWS = Number(process.env.SEARCH_ROWS ?? 100_000);
const OFFERS_OF_A_RELEASE = 5;
const TENGE_FOR = { USD: 500, EUR: 550, RUB: 5 };
const CURRENCIES = ['KZT', ...Object.keys(TENGE_FOR)];

async function seed(store) {
  const names = Array.from({ length: ROWS }, nameMaker(6));
  const releases = ROWS / OFFERS_OF_A_RELEASE;
  const named = (index) => ({ synonyms: [], article: { slug: String(index) } });
  await fill(store, 'documents', ROWS, (index) => {
    const row = {
      source_id: 'shop',
      id: String(index),
      title: names[index],
      price: index % 997,
      vendor: `v${index % 274}`,
    };
    return { _id: row.id, ...row, _search: searchTerms(row, DOCUMENT_SEARCH) };
  });
  await store.market_items.insertMany(
    names.map((title, index) => ({ title, source_name: `s${index % 9}`, published_at: new Date(index * 60_000) })),
  );
  await fill(store, 'entities', releases, (index) => ({
    _id: `a${index}`,
    kind: 'artist',
    name: names[index],
    ...named(index),
  }));
  await fill(store, 'items', releases, (index) => ({
    _id: `i${index}`,
    title: names.at(-index),
    artist_ids: [`a${index}`],
    ...named(index),
  }));
  await fill(store, 'offers', ROWS, (index) => ({
    _id: String(index),
    seller: `s${index % 7}`,
    price: index % 997,
    currency: CURRENCIES[index % CURRENCIES.length],
    available: index % 3 > 0,
    item_id: `i${index % releases}`,
    artist_ids: [`a${index % releases}`],
  }));
  await store.db
    .collection('rates')
    .insertMany(
      Object.entries(TENGE_FOR).map(([currency, rate]) => ({ currency, base: 'KZT', rate, date: new Date() })),
    );
  return names;
}

async function collectionScans(store) {
  return (await queryCounters(store)).collectionScans.total;
}

export async function search({ newStore }) {
  const store = await newStore();
  const text = (await seed(store))[7];
  const queries = [
    ['news', { text }],
    ['news', { filters: ['published_at=1970-01-02'] }],
    ['documents', { text }],
    ['documents', { filters: ['vendor=v7'], sort: '-price' }],
    ['offers', { text }],
    ['offers', {}],
    ['offers', { currency: 'KZT', sort: 'price' }, 'by converted price'],
    ['offers', { currency: 'KZT', sort: 'price', best: true }, 'the best, by converted price'],
    ['items', { text }],
    ['entities', { text }],
  ];
  const rows = [];
  for (const [name, query, label] of queries) {
    const prepare = async () => prepareSearch(await searchScope(store, name), query);
    // The first search builds the terms and the listing's index.
    await prepare();
    const scansBefore = await collectionScans(store);
    const page = await effort(store, async () => {
      const found = await findRows(await prepare(), 0, 50);
      if (found.length === 0) throw new Error(`No ${name} were found for ${JSON.stringify(query)}`);
    });
    const prepared = await prepare();
    const facets = await effort(store, () => countFacets(prepared, { valuesPerField: 20 }));
    const scans = (await collectionScans(store)) - scansBefore;
    const asked = label ?? (query.text ? 'a name' : (query.filters?.join() ?? 'everything'));
    rows.push([`${name}: ${asked}`, ...[page.keys, page.rows, facets.keys, facets.rows, scans, page.time].map(round)]);
  }
  const header = [
    'Query',
    'Keys, a page',
    'Rows, a page',
    'Keys, facets',
    'Rows, facets',
    'Collection scans',
    timeHeader(store),
  ];
  report(`What a search examines at ${ROWS.toLocaleString('en')} rows`, header, rows);
}

import { Selector } from '../../shared/pipeline/deliver/selector.ts';
import { scopeOf } from '../../shared/targets/scope.ts';
import { atMost, cpuMilliseconds, median, report, round } from './measure.ts';

const [ARTICLES, WORDS_AN_ARTICLE, VOCABULARY] = [100, 400, 60_000];
const ROUNDS = 15;
const SYLLABLES = 'ба ве го ду жи зо ка ли ме но пу ра си то фу ха че ша'.split(' ');
const ENDINGS = ['', 'а', 'ом', 'ы', 'ами', 'е'];

function wordOf(rank) {
  const syllables = [0, 1, 2, 3].map(
    (place) => SYLLABLES[Math.floor(rank / SYLLABLES.length ** place) % SYLLABLES.length],
  );
  return `${syllables.join('')}т`;
}

/** Words in any form, as frequent as Zipf's law has them. */
function articleMaker() {
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const word = () => wordOf(Math.floor(VOCABULARY ** random())) + ENDINGS[Math.floor(random() * ENDINGS.length)];
  const words = (count) => Array.from({ length: count }, word).join(' ');
  return (_id) => ({ _id, title: words(8), raw_text: words(WORDS_AN_ARTICLE) });
}

/** Names that are neither common nor unheard of, in each of the forms that a query has. */
function searchesOf(count) {
  const forms = [
    (a) => a,
    (a, b) => `${a} OR ${b}`,
    (a, b) => `"${a} ${b}"`,
    (a, b) => `${a} -${b}`,
    (a) => `${a.slice(0, -1)}*`,
  ];
  const search = (n) => forms[n % forms.length](wordOf(500 + 7 * n), wordOf(503 + 7 * n));
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [`Search ${n}`, search(n)]));
}

async function timed(work) {
  const started = process.cpuUsage();
  const result = await work();
  return [cpuMilliseconds(started), result];
}

export async function alerts({ newStore }) {
  const scope = await scopeOf(await newStore(), 'market_items');
  const article = articleMaker();
  const contestants = [10, 1000].map((count) => ({
    count,
    searches: searchesOf(count),
    reading: [],
    matching: [],
    hits: [],
  }));
  for (let turn = 0; turn < ROUNDS; turn++) {
    for (const { searches, reading, matching, hits } of contestants) {
      const batch = Array.from({ length: ARTICLES }, (_, id) => article(id));
      const [toRead, selector] = await timed(
        () => new Selector(scope, { type: 'email', collection: 'market_items', searches }),
      );
      const [toMatch, sections] = await timed(() => selector.wantedAmong(batch));
      reading.push(toRead);
      matching.push(toMatch);
      hits.push([...sections.values()].flat().length);
    }
  }
  const [few, many] = contestants.map(({ reading, matching }) => median(reading) + median(matching));
  report(
    `Matching ${ARTICLES} new articles`,
    ['Searches', 'Matches', 'Reading the searches, CPU ms', 'Matching, CPU ms', 'Both, against 10 searches'],
    contestants.map(({ count, reading, matching, hits }) => [
      count.toLocaleString('en'),
      ...[hits, reading, matching].map((values) => round(median(values))),
      count > 10 ? atMost(many / few, 3) : '',
    ]),
  );
}

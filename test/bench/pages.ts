import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseHTML } from 'linkedom';
import { memorySpool } from '../../shared/base/spool.ts';
import { extractArticle } from '../../shared/targets/news/full-text/extract.ts';
import { isTheArticle } from '../../shared/targets/news/full-text/verdict.ts';
import { report, round } from './measure.ts';

const share = (verdicts) => {
  const count = verdicts.filter(Boolean).length;
  return `${count} of ${verdicts.length} (${round((100 * count) / verdicts.length)}%)`;
};

/** The feed's headline and teaser are taken to be those that the page gives to social networks. */
function load(folder, { file, url }) {
  const bytes = gunzipSync(readFileSync(join(folder, file)));
  const page = extractArticle({ body: memorySpool().append(bytes), url }, { encoding: 'utf-8' });
  const { document } = parseHTML(bytes.toString());
  const teaser = document.querySelector('meta[property="og:description"]')?.getAttribute('content') ?? '';
  return { page: { ...page, canonical: undefined }, item: { url, title: page.title, raw_text: teaser } };
}

/** How often a page is misjudged. The folder has gzipped pages, and `expected.json` with each one's `file` and `url`. */
export function pages(folder) {
  const all = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')).map((entry) => load(folder, entry));
  const rowFor = (feed, announce) => {
    const accepts = (page, item) => isTheArticle(page, item.url, announce(item));
    const withOthers = (mix) =>
      all.flatMap((own) =>
        all.filter((other) => other !== own).map(({ page }) => accepts(mix(own.page, page), own.item)),
      );
    return [
      feed,
      share(all.map(({ page, item }) => !accepts(page, item))),
      share(withOthers((_own, other) => other)),
      share(withOthers((own, { text }) => ({ ...own, text }))),
    ];
  };
  const header = [
    'The feed gives',
    'Own page refused',
    "Another's page accepted",
    "Another's text under the right title accepted",
  ];
  report('Is it the article?', header, [
    rowFor('A headline and a teaser', (item) => item),
    rowFor('A headline alone', (item) => ({ ...item, raw_text: '' })),
  ]);
}

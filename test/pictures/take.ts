import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, test } from 'vitest';
import { loadDemo } from '../../infra/local/demo.ts';
import { findOnPath } from '../../infra/local/mongod/install.ts';
import { Resources } from '../../infra/local/resources.ts';
import { parseSourcesFile } from '../../shared/operations/sources/file.ts';
import { useAdmin } from '../support/admin.ts';
import { useBrowser } from '../support/browser.ts';
import { useStore } from '../support/database.ts';
import { installDebianPackages } from '../support/debian.ts';
import { startExample } from '../support/guides.ts';
import { followShopGuide } from '../support/shop-guide.ts';

const VIEWPORT = { width: 1280, height: 1400 };
const MARGIN = 20;

if (!findOnPath('pngquant')) await installDebianPackages('pngquant');
const open = await useBrowser();
const resources = new Resources();
afterAll(() => resources.close());
const [demo, samples, en, ru] = await Promise.all(
  [1, 2, 3, 4].map(async () => useAdmin(await useStore({ keep: true }))),
);

/** Saves the open dialog, or else the page down to the end of its content, in few colours so that the file is small. */
async function picture(page, name) {
  await page.locator('[aria-busy=true], .loading').first().waitFor({ state: 'detached' });
  await page.mouse.move(0, 0);
  const dialog = page.getByRole('dialog');
  const { y, height } = await page.locator('main > :last-child').boundingBox();
  const clip = { x: 0, y: 0, width: VIEWPORT.width, height: y + height + MARGIN };
  const png = await ((await dialog.count()) ? dialog.screenshot() : page.screenshot({ clip }));
  writeFileSync(
    `docs/pictures/${name}.png`,
    execFileSync('pngquant', ['--nofs', '--strip', '64', '-'], { input: png }),
  );
}

async function visit({ link }, place) {
  const page = await open(link, { viewport: VIEWPORT });
  await page.evaluate((hash) => location.assign(hash), `#/${place}`);
  return page;
}

async function readSamples(folder) {
  const { stack, api } = samples;
  const host = await startExample('serve.mjs');
  stack.services.network.allowedHosts.push(host);
  const file = `docs/examples/${folder}/sources.yaml`;
  for (const source of await parseSourcesFile(readFileSync(file, 'utf8').replaceAll('127.0.0.1:8099', host), file)) {
    await api('POST', '/sources', source);
    await stack.run(source.id);
  }
}

test('the demo', async () => {
  await loadDemo(resources, demo.stack);
  const review = await visit(demo, 'review');
  await review.locator('.rows button:has-text("Glass Harbor")').click();
  await review.getByText('Rows that depend on it').waitFor();
  await picture(review, 'review');

  const release = await visit(demo, 'browse/items');
  await release.getByRole('link', { name: 'Night Ferry', exact: true }).click();
  await release.getByLabel('Prices in').selectOption('KZT');
  await release.locator('td[data-column=price]', { hasText: /KZT.*RUB/ }).waitFor();
  await release.locator('.prices').waitFor();
  await picture(release, 'release');
});

test("the digest's guide", async () => {
  await readSamples('digest');
  const news = await visit(samples, 'browse/news');
  await news.getByText('Found: 5').waitFor();
  await picture(news, 'news');

  const alert = await visit(samples, 'browse/news?text=Дала OR элеватор');
  await alert.getByRole('button', { name: 'Tell me about new matches' }).click();
  await alert.getByLabel('When').selectOption('Daily digest at 8:00');
  await alert.getByRole('region', { name: 'Preview' }).getByRole('link').first().waitFor();
  await picture(alert, 'alert');
});

test("the catalogue's guide", async () => {
  await readSamples('shop');
  const page = await visit(samples, 'browse/documents');
  await page.getByText('Found: 3').waitFor();
  await picture(page, 'documents');
});

test.each([
  ['en', 'en-GB', '', en],
  ['ru', 'ru-RU', '.ru', ru],
])("the shop's guide in %s", async (language, locale, suffix, { link, stack }) => {
  await stack.keepTime();
  const page = await open(link, { viewport: VIEWPORT, locale });
  await followShopGuide(page, language, (name) => picture(page, name + suffix));
});

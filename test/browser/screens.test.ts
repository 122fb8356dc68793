import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { loadDemo } from '../../infra/local/demo.ts';
import { Resources } from '../../infra/local/resources.ts';
import { useAdmin } from '../support/admin.ts';
import { DESKTOP, expectAccessible, PHONE, useBrowser } from '../support/browser.ts';
import { useStore } from '../support/database.ts';
import { range } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';

const open = await useBrowser();
const [empty, full] = [await useAdmin(await useStore({ keep: true })), await useAdmin(await useStore({ keep: true }))];
const resources = new Resources();
afterAll(() => resources.close());
await loadDemo(resources, full.stack);

const SCREENS = [
  'review',
  'upload',
  'sources',
  'browse/news',
  'browse/documents',
  'browse/offers',
  'browse/entities',
  'browse/items',
];

async function tour(page, state, readySelector) {
  for (const screen of SCREENS) {
    await page.evaluate((hash) => location.assign(hash), `#/${screen}`);
    await page.locator(`a[aria-current][href="#/${screen}"]`).waitFor();
    await page.locator(readySelector).first().waitFor();
    if (state !== 'loading') await page.locator('.loading').waitFor({ state: 'detached' });
    await expectAccessible(page, `${state}-${screen.replace('browse/', '')}`);
  }
}

describe.each([
  ['desktop, in English', { viewport: DESKTOP }],
  ['phone, in Russian', { viewport: PHONE, locale: 'ru-RU' }],
])('on a %s', (_name, options) => {
  test('every screen with data', async () => tour(await open(full.link, options), 'full', 'main :is(.card, .table)'));

  test('every screen with none', async () => tour(await open(empty.link, options), 'empty', '.empty, .drop'));

  test.each([
    ['loading', () => {}, '.loading'],
    [
      'error',
      (route) =>
        route.fulfill({
          status: 503,
          json: { error: { code: 'DATABASE_ERROR', message: 'Server selection timed out', remedy: 'Try again.' } },
        }),
      '[role=alert]',
    ],
  ])('every screen in its %s state', async (state, answer, selector) => {
    const page = await open(empty.link, options);
    await page.route('**/api/**', answer);
    await page.reload();
    await tour(page, state, selector);
  });

  test('the panes and forms', async () => {
    const page = await open(full.link, options);
    const show = async (name, screen, ...selectors) => {
      await page.evaluate((hash) => location.assign(hash), `#/${screen}`);
      await page.reload();
      for (const selector of selectors.slice(0, -1)) await page.locator(selector).first().click();
      await page.locator(selectors.at(-1)).first().waitFor();
      await expectAccessible(page, name);
    };
    await show('namesakes', 'review', '.rows button:has-text("Маяк")', '.pane h2:text("Маяк")');
    await show('conflict', 'review', '.rows button:has-text("Glass Harbor")', '.pane h2:text("Glass Harbor")');
    const badRow = ':text-matches("(row|строка) 14", "i")';
    await show('bad-row', 'review', `.rows button ${badRow}`, `.pane h2${badRow}`);
    await show('bulk', 'review?conflict_type=similar_name', '.select-all input', '.bulk');
    await show('source-form', 'sources', 'button.primary', 'summary', 'textarea');
    await show('offer', 'browse/offers', '[data-column=price] a', '.prices');
    await show('offer-form', 'browse/offers', 'button.primary', 'dialog');
    await show('release', 'browse/items', '[data-column=title] a', '.prices');
    await show('item-form', 'browse/items', '[data-column=title] a', '.subject button', 'summary', '.chip');
    await show(
      'export',
      'browse/documents?filter=price=1..',
      '.found ~ button:text-matches("Export|Экспорт")',
      '.columns',
    );
    await show('upload', 'upload', '.drop');
    await page.locator('input[type=file]').setInputFiles('infra/local/samples/price-list.csv');
    await page.locator('.figures').waitFor();
    await expectAccessible(page, 'dry-run');
  });
});

test('the dark scheme', async () =>
  tour(await open(full.link, { colorScheme: 'dark' }), 'dark', 'main :is(.card, .table)'));

test('without the token it says how to get in, and the language can be switched', async () => {
  const page = await open(full.origin);
  await page.getByText('Open the link that sluice printed').waitFor();
  await expectAccessible(page, 'signed-out');
  await page.getByRole('button', { name: 'Русский' }).click();
  await page.reload();
  await page.getByText('Вы вышли из системы').waitFor();
  await expect.poll(() => page.locator('html').getAttribute('lang')).toBe('ru');
});

test('a link leads to its place once signed in, and a wrong token signs nobody out', async () => {
  const page = await open(`${full.origin}/#/browse/documents?text=иглы&sort=-price`);
  const signIn = async (token) => {
    await page.getByLabel('Or paste that link').fill(token);
    await page.getByRole('button', { name: 'Sign in' }).click();
  };
  await signIn('пароль');
  await page.getByText('That token is wrong').waitFor();
  await signIn(full.link);
  await page.getByText('Found: 2').waitFor();

  await page.goto(`${full.origin}/#token=other`);
  await page.getByText('You are still signed in').waitFor();
  await page.reload();
  await page.getByText('Found: 2').waitFor();
});

test('the address holds the search, its filters and the open row, and the export is what is shown', async () => {
  const pipeline = pipelineOn(full.stack.services.store);
  await pipeline.add({ id: 'parts', type: 'json', config: { schema: { maker: { facet: true } } } });
  const parts = range(60).map((id) => ({ id, title: `Ролик ${id}`, price: id, maker: `Завод ${id % 30}` }));
  await pipeline.run(JSON.stringify(parts), 'parts');
  const page = await open(full.link);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const titles = () => expect.poll(() => page.locator('.results h2').allInnerTexts(), { timeout: 30_000 });

  await page.evaluate(() => location.assign('#/browse/documents?source_id=parts'));
  await page.getByLabel('Search').fill('ролики');
  await page.waitForURL(/text=/);
  await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
  await button('Show more').press('Enter');
  await expect
    .poll(() => page.locator(':focus').allInnerTexts(), { timeout: 30_000 })
    .toEqual([expect.stringMatching(/^Ролик \d+$/)]);

  await button('All values').click();
  const makers = () => expect.poll(() => page.getByRole('checkbox', { name: /^Завод/ }).count(), { timeout: 30_000 });
  await page.getByLabel('Find a value').fill(' 29 ');
  await makers().toBe(1);
  expect(await page.getByLabel('Find a value').inputValue()).toBe(' 29 ');
  await page.getByLabel('Find a value').clear();
  await makers().toBe(30);
  await page.getByRole('checkbox', { name: 'Завод 9 2' }).check();
  await page.getByRole('checkbox', { name: 'Завод 8 2' }).check();
  await page.getByLabel('to', { exact: true }).fill('38');
  await page.waitForURL(/price/);
  await page.getByLabel('Order').selectOption('Price: highest first');
  await titles().toEqual(['Ролик 38', 'Ролик 9', 'Ролик 8']);
  await page.getByRole('link', { name: 'Ролик 9' }).click();
  await page.reload();
  await page.getByRole('dialog').getByText('Завод 9').waitFor();
  await page.goBack();
  await button('Export').click();
  await page.goBack();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await titles().toEqual(['Ролик 38', 'Ролик 9', 'Ролик 8']);

  await button('Export').click();
  for (const name of ['Id', 'Currency', 'Category', 'Published', 'Link'])
    await page.getByRole('checkbox', { name, exact: true }).uncheck();
  await page.getByLabel('File type').selectOption('CSV');
  const [file] = await Promise.all([page.waitForEvent('download'), button('Download').click()]);
  expect(readFileSync(await file.path(), 'utf8')).toBe(
    '\ufeffTitle,Price\r\nРолик 38,38\r\nРолик 9,9\r\nРолик 8,8\r\n',
  );
});

test("on a phone in Russian, an offer leads to its release and artist, and a form's errors are Russian", async () => {
  const page = await open(full.link, { viewport: PHONE, locale: 'ru-RU' });
  await page.locator('.rows button').first().click();
  await page.waitForURL(/id=/);
  await page.goBack();
  await page.locator('.rows').waitFor();

  await page.evaluate(() => location.assign('#/browse/offers?filter=available=true'));
  const { x, y, width } = await page.locator('[data-column=price] a').first().boundingBox();
  expect({ isAcross: x + width < PHONE.width, isDown: y < PHONE.height }).toEqual({ isAcross: true, isDown: true });
  await page.getByRole('button', { name: 'Снять фильтр В наличии: да' }).waitFor();

  await page.getByRole('button', { name: 'Добавить' }).click();
  const complaint = (input) => input.checkValidity() || input.validationMessage;
  expect(await page.locator('dialog [required]').first().evaluate(complaint)).toBe('Заполните это поле.');
  await page.goBack();

  const release = page.locator('[data-column=title] a[href*=items]').first();
  const title = await release.innerText();
  await release.click();
  await page.locator('.subject a').first().click();
  await page.locator('[data-column=title]').getByRole('link', { name: title }).waitFor();
});

import { afterAll, describe, expect, test } from 'vitest';
import { loadDemo } from '../../infra/local/demo.ts';
import { Resources } from '../../infra/local/resources.ts';
import { useAdmin } from '../support/admin.ts';
import { DESKTOP, expectAccessible, PHONE, useBrowser } from '../support/browser.ts';
import { useStore } from '../support/database.ts';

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
    await show('bad-row', 'review', '.rows button:has-text("row 14")', '.pane h2:text("row 14")');
    await show('bulk', 'review?conflict_type=similar_name', '.select-all input', '.bulk');
    await show('source-form', 'sources', 'button.primary', 'summary', 'textarea');
    await show('offer', 'browse/offers', '.link', '.prices');
    await show('offer-form', 'browse/offers', 'button.primary', 'dialog');
    await show('item-form', 'browse/items', '.link', 'summary', '.chip');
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

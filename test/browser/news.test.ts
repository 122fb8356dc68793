import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useAdmin } from '../support/admin.ts';
import { expectAccessible, PHONE, useBrowser } from '../support/browser.ts';
import { useStore } from '../support/database.ts';
import { article, rss } from '../support/feeds.ts';
import { useServer } from '../support/server.ts';

const [open, store, server] = [await useBrowser(), await useStore({ keep: true }), await useServer()];
const { stack, link } = await useAdmin(store, server);
const first = server.serve('/first', rss(article(1, { title: 'В Костанае открыли завод Kia' })));
const second = rss(article(2, { title: 'Завод Kia запущен в Костанае' }), article(3, { category: 'Спорт' }));
server.serve('/second', second);
const site = server.serve(
  '/',
  '<html><link rel="alternate" type="application/rss+xml" title="Все новости" href="/second">',
);

test('an analyst subscribes, finds a feed on a site, sees a story once, parts it and puts it back', async () => {
  const page = await open(link);
  await page.getByRole('link', { name: 'Sources' }).click();
  await page.getByRole('button', { name: 'Import OPML' }).click();
  const buffer = Buffer.from(`<opml><body><outline text="Вести" xmlUrl="${first}"/></body></opml>`);
  await page.getByLabel('OPML file').setInputFiles({ name: 'feeds.opml', mimeType: 'text/xml', buffer });
  await page.getByRole('button', { name: 'Add its feeds' }).click();
  await page.getByText('Added: 1. There already: 0.').waitFor();
  await expectAccessible(page, 'opml');
  await page.getByRole('button', { name: 'Close' }).click();

  await page.getByRole('button', { name: 'Add source' }).click();
  await page.getByLabel('Address').fill(site);
  await page.getByLabel('Name', { exact: true }).fill('Курьер');
  await page.getByText('More settings').click();
  await page.getByLabel('Leave out').fill('category=Спорт');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('button', { name: 'Все новости' }).click();
  await page.getByText('Filtered out', { exact: true }).waitFor();
  await expectAccessible(page, 'feed-found');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('article', { name: 'Курьер' }).waitFor();

  for (const { id } of await store.sources.find().toArray()) await stack.run(id);
  await page.reload();
  await page.getByRole('article', { name: 'Вести' }).getByText('Quiet', { exact: true }).waitFor();
  await expectAccessible(page, 'quiet');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export OPML' }).click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain(`xmlUrl="${server.url('/second')}"`);

  await page.getByRole('article', { name: 'Курьер' }).getByRole('button', { name: 'Edit' }).click();
  await page.getByText('More settings').click();
  await page.getByLabel('Whole articles').check();
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await store.sources.distinct('name', { 'config.fullText': true })).toEqual(['Курьер']);

  await page.setViewportSize(PHONE);
  await page.getByRole('link', { name: 'Browse' }).click();
  await page.getByRole('link', { name: 'Stories' }).click();
  await page.getByText('Articles: 2').waitFor();
  expect(await page.locator('.results li').allInnerTexts()).toEqual([
    expect.stringMatching(/Вести, Курьер|Курьер, Вести/),
  ]);
  await expectAccessible(page, 'stories');
  await page.getByRole('link', { name: /Kia/ }).click();
  await page.getByRole('button', { name: 'Another event' }).last().waitFor();
  await expectAccessible(page, 'story');
  await page.getByRole('button', { name: 'Another event' }).last().click();
  await page.getByText('Found: 2').waitFor();
  await expectAccessible(page, 'story-parted');
  await page.getByRole('button', { name: 'Put it back' }).click();
  await page.getByText('Found: 1').waitFor();
});

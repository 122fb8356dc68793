import { expect, test } from 'vitest';
import { useAdmin } from '../support/admin.ts';
import { expectAccessible, loseAnswer, useBrowser } from '../support/browser.ts';
import { useStore } from '../support/database.ts';
import { priceList } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';

const [store, open] = [await useStore(), await useBrowser()];
const { link } = await useAdmin(store);
const button = (scope, name) => scope.getByRole('button', { name, exact: true });

test("a removed seller's offers leave the stock, and can then be deleted", async () => {
  const pipeline = pipelineOn(store);
  await pipeline.add({ name: 'Подвал', type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Юг;Лето;9;2'));
  const page = await open(link);
  await page.evaluate(() => location.assign('#/sources'));
  await button(page, 'Remove').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Delete its rows for good').waitFor();
  await button(dialog, 'Remove').click();
  const heading = page.getByRole('heading', { name: 'Removed sources' });
  await heading.waitFor();
  expect(await store.offers.distinct('quantity')).toEqual([0]);
  await expectAccessible(page, 'removed-sources');

  await button(page, 'Delete its rows for good').click();
  await button(page, 'Yes, delete it').click();
  await heading.waitFor({ state: 'detached' });
  expect(await store.offers.countDocuments()).toBe(0);
});

test('an undo whose answer is lost is sent again, and its run is then hollow in the chart', async () => {
  const pipeline = pipelineOn(store);
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Юг;Лето;9;2'));
  await pipeline.run(priceList('Юг;Лето;10;2'));
  const page = await open(link);
  await page.evaluate(() => location.assign('#/sources'));
  await page.locator('.source .facts a').click();
  await button(page, 'Undo this import').click();
  await loseAnswer(page, '**/undo');
  await button(page, 'Yes, undo it').click();
  await page.getByText('Rows put back: 1. Rows deleted: 0.').waitFor();

  await page.evaluate(() => location.assign('#/sources'));
  await page.locator('.runs').waitFor();
  const areHollow = (bars) => bars.map((bar) => getComputedStyle(bar).fill === 'rgba(0, 0, 0, 0)');
  expect(await page.locator('.runs rect').evaluateAll(areHollow)).toEqual([true, false]);
});

import { expect, test, vi } from 'vitest';
import { failure } from '../../shared/base/errors.ts';
import { addJob } from '../../shared/store/jobs.ts';
import { loadTarget } from '../../shared/targets/lookup.ts';
import { useAdmin } from '../support/admin.ts';
import { expectAccessible, useBrowser } from '../support/browser.ts';
import { refuseRows, useStore } from '../support/database.ts';
import { priceList, range } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';

const [store, open] = [await useStore(), await useBrowser()];
const { link, stack } = await useAdmin(store);

test('an undo that outlasts its request shows how far it has got, and then its result', async () => {
  const pipeline = pipelineOn(store);
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Юг;Лето;9;1', 'Юг;Зима;9;1'));
  const { _id } = await pipeline.run(priceList('Юг;Лето;10;1', 'Юг;Зима;10;1'));
  // The request has no time for the first offer, which is undone last, and the worker waits until the page has been looked at.
  const slowness = vi.spyOn(await loadTarget('offers'), 'afterUndo').mockImplementation(async ({ changes }) => {
    if ([...changes.get('offers').values()].some(({ after }) => after.title === 'Лето'))
      throw failure('transaction_too_long');
  });
  const worker = vi.spyOn(stack.services, 'startSweep').mockResolvedValue();

  const page = await open(link);
  await page.evaluate((id) => location.assign(`#/sources/test/runs/${id}`), _id);
  await page.getByRole('button', { name: 'Undo this import' }).click();
  await page.getByRole('button', { name: 'Yes, undo it' }).click();
  const bar = page.getByRole('status').filter({ hasText: 'Working… 1 of 2' }).getByRole('progressbar');
  expect(await bar.evaluate(({ position }) => position)).toBe(0.5);
  expect(await store.offers.countDocuments({ price: 9 })).toBe(1);
  await expectAccessible(page, 'job-progress');

  for (const spy of [slowness, worker]) spy.mockRestore();
  await page.getByText('Rows put back: 2. Rows deleted: 0.').waitFor();
  await page.getByRole('progressbar').waitFor({ state: 'detached' });
});

test('many short jobs are counted down, also beyond those that are listed', async () => {
  const worker = vi.spyOn(stack.services, 'startSweep').mockResolvedValue();
  for (const n of range(203)) await addJob({ store }, { kind: n === 1 ? 'edit' : 'decision', subject: `${n}` });
  await store.jobs.updateOne({ subject: '2' }, { $set: { last_error: { code: 'DATABASE_ERROR' } } });
  const page = await open(link);
  await page.evaluate(() => dispatchEvent(new Event('sluice:accepted')));
  await page.getByText('Working… Tasks left: 201').waitFor();
  await store.jobs.deleteMany({ subject: { $ne: '3' } });
  await page.getByText('Working… Tasks left: 1', { exact: true }).waitFor();
  await store.jobs.deleteMany({});
  await page.getByRole('progressbar').waitFor({ state: 'detached' });
  expect(worker).toHaveBeenCalledWith({ onlyJobs: true });
  worker.mockRestore();
});

test('a decision whose offers cannot be written says so, and leads to the cause', async () => {
  const pipeline = pipelineOn(store);
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Pink Floyd;Animals;9;1', 'Pink Floid;Meddle;9;1'));
  const allow = await refuseRows(store, 'offers', { title: 'Animals' });
  const page = await open(link);
  await page.getByRole('button', { name: /^Merge/ }).click();
  const alert = page.getByRole('alert').filter({ hasText: 'Some rows are not updated yet' });
  await alert.waitFor();
  await expectAccessible(page, 'job-failed');
  await alert.getByRole('link', { name: 'See why' }).click();
  await page.getByText('Check the validator').waitFor();
  await page.getByRole('heading', { name: 'Updating offers after a change to names' }).waitFor();
  await alert.waitFor({ state: 'detached' });
  await allow();
});

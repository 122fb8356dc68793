import { expect, test } from 'vitest';
import { enterName } from '../../shared/targets/catalogue/edits/names.ts';
import { useAdmin } from '../support/admin.ts';
import { expectAccessible, loseAnswer, PHONE, useBrowser } from '../support/browser.ts';
import { useStore } from '../support/database.ts';
import { priceList, range } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';

const [store, open] = [await useStore(), await useBrowser()];
const { link } = await useAdmin(store);
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const statuses = async () =>
  Object.fromEntries((await store.review_queue.find().toArray()).map(({ subject, status }) => [subject, status]));

async function visit(screen) {
  const page = await open(link);
  await page.evaluate((hash) => location.assign(hash), `#/${screen}`);
  return page;
}

async function importList(...artists) {
  const pipeline = pipelineOn(store);
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList(...artists.map((artist) => `${artist};Альбом;10;1`)));
}

test('conflicts are resolved by mouse, by keyboard and in bulk, and one is undone', async () => {
  await importList(
    'Кино',
    'Metallica',
    'Bob Dylan',
    'Beatles',
    'Алиса',
    'Kino',
    'Metalica',
    'Dylan, Bob',
    'Beatles, The',
    'Alisa',
  );
  const page = await open(link);
  const heading = page.locator('.pane h2');
  await page.getByRole('status', { name: '5 pending' }).waitFor();

  await page
    .locator('.rows')
    .getByRole('button', { name: /^Metalica/ })
    .click();
  await eventually(() => page.locator('.candidate mark').allInnerTexts()).toEqual(['l']);
  await page.getByText('Rows that depend on it: 1').waitFor();
  await expectAccessible(page, 'candidate');
  await page.getByLabel('Note').fill('A typo');
  await page.locator('.candidate').getByText('Альбом').waitFor();
  await page.route('**/api/**', (route) => route.abort());
  await button(page, /^Merge/).click();
  await button(page, 'Dismiss').click();
  await page.unroute('**/api/**');
  // The queue also asks again by itself, and may have done so by now.
  await page
    .locator('.queue')
    .getByRole('button', { name: 'Try again' })
    .evaluateAll((buttons) => buttons[0]?.click());
  await page.locator('.pane').getByRole('button', { name: 'Try again' }).click();

  // The note is still there, and a second click as soon as the next review shows decides nothing.
  await button(page, /^Merge/).click();
  await page.evaluate(async () => {
    while (document.querySelector('.pane h2')?.textContent === 'Metalica')
      await new Promise((resolve) => setTimeout(resolve, 5));
    document.querySelector('.decide .primary').click();
  });
  await page.getByText('Merged: Metalica').waitFor();
  expect(await store.review_queue.findOne({ subject: 'Metalica' })).toMatchObject({
    status: 'merged',
    admin_notes: 'A typo',
  });

  await eventually(() => page.locator('.rows li').count()).toBe(4);
  const [first, second] = await page.locator('.rows li strong').allInnerTexts();
  const press = async (keys, subject) => {
    for (const key of keys) await page.keyboard.press(key, { delay: 60 });
    await eventually(() => heading.innerText()).toBe(subject);
  };
  await press('kkk', first);
  await press('j', second);
  await page.keyboard.press('n');
  await page.keyboard.type('misc');
  await page.keyboard.press('Escape');
  await button(page, /^Create new/)
    .and(page.locator(':enabled'))
    .waitFor();
  await page.keyboard.press('c');
  await page.getByText(`Created: ${second}`).waitFor();
  expect(await store.review_queue.findOne({ subject: second })).toMatchObject({
    status: 'approved',
    admin_notes: 'misc',
  });
  await press('u', second);
  await page.locator('.history').getByText('Undone').waitFor();
  await eventually(() => page.locator('.rows li').count()).toBe(4);

  await page.getByLabel('Select all shown').check();
  await button(page, /^Skip/).click();
  await page.getByText('Nothing to review').waitFor();
  expect(Object.values(await statuses()).sort()).toEqual(['merged', 'skipped', 'skipped', 'skipped', 'skipped']);

  // Someone else has decided one of them anew: that one stays, and the others are undone.
  const [pipeline, taken] = [pipelineOn(store), await store.review_queue.findOne({ subject: first })];
  await pipeline.undo(taken);
  await pipeline.decide(taken, 'skip');
  await button(page, /^Undo/).click();
  await page.getByText('Undone: 3 of 4').waitFor();
  await page.getByText(`"${first}" has since been skipped, by ann`).waitFor();

  await page.getByLabel('Status').selectOption({ label: 'Merged (1)' });
  await page.locator('.history').getByText('A typo').waitFor();
});

test('the loser of two simultaneous decisions is told who won', async () => {
  await importList('Кино', 'Kino');
  const page = await open(link);
  await button(page, /^Skip/).waitFor();
  await pipelineOn(store).decide(await store.review_queue.findOne(), 'merge');
  await button(page, /^Skip/).click();
  expect(await page.getByRole('alert').innerText()).toMatch(/already merged, by ann/);
});

test('a bulk merge says in words which review has several candidates', async () => {
  await importList('Dylan, Bob', 'Dylan, Jakob', 'Dylan');
  const page = await open(link);
  await page.getByText('≈ Dylan, Bob; Dylan, Jakob').waitFor();
  await page.getByLabel('Select all shown').check();
  await button(page, /^Merge/).click();
  expect(await page.getByRole('alert').innerText()).toContain(
    '"Dylan" has several candidates to merge into. Open it alone, and choose one.',
  );
});

test('duplicates are shown before a typed name is saved, and it then waits in review', async () => {
  await importList('Кино');
  const page = await visit('browse/entities');
  await button(page, 'Add').click();
  await page.getByLabel('Name', { exact: true }).fill('Kino');
  await page.getByText('Кино: same in another alphabet').waitFor();
  await button(page, 'Send to review').click();
  await button(page, /^Create new/).click();
  await eventually(() => store.entities.distinct('name', { kind: 'artist' })).toEqual(['Kino', 'Кино']);
});

test('bad rows show their seller, J goes on to the next page, and a retry that fails again says so', async () => {
  const pipeline = pipelineOn(store);
  await pipeline.add({ name: 'Подвал', type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Юг;Лето;1;1', ...range(51).map((number) => `Artist ${number};;1;1`)));
  const page = await open(link);
  await button(page, /^Подвал: row 52/).click();
  await page.keyboard.press('j');
  await page.getByRole('heading', { name: 'Подвал: row 53' }).waitFor();
  await button(page, /^Retry/).click();
  await page.getByText('Failed again: Подвал: row 53. It has no title').waitFor();

  await page.getByLabel('To day').fill('2020-01-01');
  await page.getByText('Nothing matches').waitFor();
  expect(await page.locator('.pane').count()).toBe(0);
});

test('names are found alike, merged, split and removed', async () => {
  // A full name that comes after its surname is not asked about.
  await importList('Bowie', 'David Bowie');
  const artists = () => store.entities.distinct('name', { kind: 'artist' });
  const page = await visit('browse/entities');
  const dialog = page.getByRole('dialog');
  await button(page, 'Find duplicates').click();
  await button(dialog, 'They are different').click();
  await dialog.getByText('Kept apart').waitFor();
  await button(dialog, 'Undo').click();
  await button(dialog, 'Merge…').click();
  await dialog.getByText('Альбом').nth(1).waitFor();
  await expectAccessible(page, 'merge');
  await loseAnswer(page, '**/names/merge');
  await button(dialog, 'Merge').click();
  await loseAnswer(page, '**/undo', 504);
  await button(dialog, 'Undo').click();
  await button(dialog, 'Merge').click();
  await button(dialog, 'Done').click();
  await dialog.getByText('No two look alike.').waitFor();
  expect(await artists()).toEqual(['David Bowie']);

  await button(dialog, 'Close').click();
  await page.getByRole('link', { name: 'David Bowie', exact: true }).click();
  await button(page, 'Split…').click();
  await dialog.getByLabel(/^Bowie/).check();
  await expectAccessible(page, 'split');
  await button(dialog, 'Split').click();
  await button(dialog, 'Done').click();
  await page.getByRole('heading', { name: 'Bowie', exact: true }).waitFor();
  const removal = button(page, 'Remove…');
  await eventually(() => removal.getAttribute('title')).toContain('"Bowie" is in use (offers: 1, releases: 1)');
  expect(await removal.isDisabled()).toBe(true);
  const reason = page.getByText('It is in use, so it cannot be removed.');
  expect(await reason.isVisible()).toBe(true);
  expect(await removal.getAttribute('aria-describedby')).toBe(await reason.getAttribute('id'));
  await page.setViewportSize(PHONE);
  await expectAccessible(page, 'name-in-use');
  expect(await artists()).toEqual(['Bowie', 'David Bowie']);
});

test('a release can be removed only while no offer links to it, and split only while one does', async () => {
  const pipeline = pipelineOn(store);
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Кино;Ночь;9;1'));
  await enterName(store, { kind: 'item', name: 'Зима', synonyms: [] });
  const page = await open(link);
  const show = async (title) => {
    const { _id } = await store.items.findOne({ title });
    await page.evaluate((hash) => location.assign(hash), `#/browse/items/${_id}`);
    await page.getByRole('heading', { name: title }).waitFor();
  };
  const active = () => page.locator('.subject button:enabled').allTextContents();
  await show('Ночь');
  await eventually(active).toEqual(['Edit', 'Merge…', 'Split…']);
  await show('Зима');
  await eventually(active).toEqual(['Edit', 'Merge…', 'Remove…']);
  expect(await page.getByText('is in use').count()).toBe(0);

  // An offer comes while the dialog is open.
  const dialog = page.getByRole('dialog');
  await button(page, 'Remove…').click();
  await pipeline.run(priceList('Кино;Ночь;9;1', ';Зима;9;1'));
  await button(dialog, 'Remove').click();
  await dialog.getByText('"Зима" is in use (offers: 1, releases: 0)').waitFor();
});

test('on a phone, a dialog can be closed from the end of its form', async () => {
  const page = await open(link, { viewport: { ...PHONE, height: 480 } });
  await page.evaluate(() => location.assign('#/browse/offers'));
  await button(page, 'Add').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Link to the cover').focus();
  expect(await dialog.evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(100);
  await expectAccessible(page, 'scrolled-dialog');
  const [frame, close] = [await dialog.boundingBox(), await button(dialog, 'Close').boundingBox()];
  expect(close.y).toBeGreaterThanOrEqual(frame.y);
  await page.mouse.click(close.x + close.width / 2, close.y + close.height / 2);
  await dialog.waitFor({ state: 'detached' });
});

test('the forms keep what was typed, and read it as it was meant', async () => {
  await importList('M', 'Madness');
  const page = await visit('browse/items');
  await button(page, 'Add').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Title', { exact: true }).fill('Pop Muzik');
  await dialog.getByLabel('Artist', { exact: true }).fill('M');
  await dialog.getByLabel('Style', { exact: true }).fill('Synth-pop');
  await page.keyboard.press('Escape');
  await button(dialog, 'Keep editing').click();
  await page.goBack();
  await button(dialog, 'Keep editing').click();
  await page.keyboard.press('Enter');
  await eventually(() => store.items.findOne({ title: 'Pop Muzik' })).toMatchObject({
    artist: 'M',
    style_ids: [expect.any(String)],
  });

  await page.getByRole('link', { name: 'Offers' }).click();
  await button(page, 'Add').click();
  for (const [name, text] of Object.entries({ Title: 'Wings', Seller: 'Юг', Price: '1500,50', Quantity: '1.5' }))
    await dialog.getByLabel(name, { exact: true }).fill(text);
  expect(await dialog.locator('input:invalid').inputValue()).toBe('1.5');
  await dialog.getByLabel('Quantity').fill('2');
  await page.keyboard.press('Enter');
  await eventually(() => store.offers.findOne({ title: 'Wings' })).toMatchObject({ price: 1500.5, quantity: 2 });

  await button(page, 'Add').click();
  await dialog.getByLabel('Title', { exact: true }).fill('Never saved');
  await dialog.getByLabel('Seller', { exact: true }).fill('Юг');
  const saving = new Promise((resolve) => page.route('**/api/offers', resolve));
  await button(dialog, 'Save').click();
  const route = await saving;
  await dialog.getByLabel('Title', { exact: true }).press('Escape');
  await button(dialog, 'Keep editing').click();
  await page.goBack();
  await button(dialog, 'Keep editing').click();
  await route.abort();
  await dialog.locator('form[aria-busy=false]').waitFor();
  await page.goBack();
  await button(dialog, 'Discard').click();
  await dialog.waitFor({ state: 'detached' });
  expect(page.url()).toContain('browse/offers');
});

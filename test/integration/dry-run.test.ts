import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RunDiff } from '../../shared/operations/changes/diff.ts';
import { dryRun } from '../../shared/pipeline/fetch/dry-run.ts';
import { runReport } from '../../shared/pipeline/runs.ts';
import { useStore, wipe } from '../support/database.ts';
import { article, rss } from '../support/feeds.ts';
import { limitChunks, pipelineOn } from '../support/pipeline.ts';

const store = await useStore({ options: { monitorCommands: true } });
const pipeline = pipelineOn(store);
const NAMES = ['Beatles', 'The Beatles', 'Север', 'север', 'Восток'];
const COUNTS = ['added', 'changed', 'unchanged', 'removed', 'rejected', 'in_review', 'waiting', 'held', 'sent'];

/** A row is which record it is, and two numbers that its values follow from. */
const FILES = {
  offers: {
    source: { type: 'csv' },
    body: (rows) =>
      [
        '№;Artist;Title;Price;Label',
        ...rows.map(
          ([id, a, b], index) => `${index + 1};${NAMES[id]};${b === 2 ? '' : 'Альбом'};${a + 1};${b ? 'Мелодия' : ''}`,
        ),
      ].join('\n'),
  },
  documents: {
    source: { type: 'json', config: { pruneDeleted: true } },
    body: (rows) => JSON.stringify(rows.map(([id, price, unread]) => ({ id, price, unread }))),
  },
  news: {
    source: { type: 'xml' },
    body: (rows) =>
      rss(
        ...rows.map(([id, a, b]) =>
          article(id, {
            guid: id,
            description: `Текст ${a}`,
            ...[{}, { title: `Иначе ${id}` }, { link: `https://news.example/${id}?ts=${a}` }][b],
          }),
        ),
      ),
  },
  entities: {
    source: { type: 'csv', config: { pruneDeleted: true } },
    body: (rows) =>
      ['name,synonyms', ...rows.map(([id, a]) => `${NAMES[id]},${['', 'Норд', `Второе имя ${id}`][a]}`)].join('\n'),
  },
  rates: {
    source: { type: 'csv', config: { currency: 'KZT' } },
    body: (rows) => {
      const lines = rows.map(([id, a, b]) => [
        id,
        `${['USD', 'EUR', 'GBP', 'CHF', 'CNY'][id]},${a * 9},2025-03-0${b + 1}`,
      ]);
      return ['currency,rate,date', ...new Map(lines).values()].join('\n');
    },
  },
};

async function rehearse(source, content) {
  const rows = [];
  const services = { ...pipeline.services, files: { read: async () => Readable.from([Buffer.from(content)]) } };
  const commands = new Set();
  const record = ({ commandName }) => commands.add(commandName);
  store.client.on('commandStarted', record);
  const result = await dryRun(services, { source, uploadKey: 'file' }, (row) => rows.push(row)).finally(() =>
    store.client.off('commandStarted', record),
  );
  expect([...commands].filter((name) => !['find', 'getMore', 'distinct', 'aggregate'].includes(name))).toEqual([]);
  return { ...result, rows };
}

/** New articles and names get random ids, and a removal bears its time. */
function comparable(counts, rows) {
  const added = rows.filter(({ change }) => change === 'added').map(({ id }) => id);
  const shown = rows.map((row) =>
    JSON.stringify({ ...row, id: added.includes(row.id) || row.id }, (key, value) =>
      key === 'deleted_at' ? true : value,
    ),
  );
  const parsed = shown.map((text) => JSON.parse(text));
  const sortKey = ({ change, id, after }) =>
    `${change}${id}${after?.id}${after?.url}${after?.title}${after?.name}${after?.artist}${after?.price}${after?.label}${after?.synonyms}${after?.currency}`;
  return {
    ...Object.fromEntries(COUNTS.map((key) => [key, counts[key] ?? 0])),
    rows: parsed.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1)),
  };
}

const file = fc.array(fc.tuple(fc.nat(4), fc.nat(2), fc.nat(2)), { minLength: 1, maxLength: 6 });

test.each(Object.entries(FILES))(
  "a dry run's counts and rows are those of the run that follows, for %s",
  async (target, { source, body }) => {
    await limitChunks(target, 3);
    const check = async (files) => {
      await wipe(store);
      const saved = await pipeline.add({ ...source, target });
      for (const content of files.map(body)) {
        const { counts, rows, doubts, error } = await rehearse(saved, content).catch((error) => ({ error }));
        let run = await pipeline.run(content);
        expect(run.error?.message).toBe(error?.message);
        if (error) continue;
        expect(run.doubts ?? []).toEqual(doubts);
        if (doubts.length > 0) {
          await pipeline.decide({ _id: run.review_id }, 'approve');
          run = await runReport(store, run._id);
        }
        expect(comparable(counts, rows)).toEqual(comparable(run, await (await RunDiff.of(store, run)).rows(0, 100)));
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(file, { minLength: 3, maxLength: 3 }), check), {
      seed: 15,
      numRuns: Number(process.env.HISTORIES ?? 3),
      endOnFailure: true,
    });
  },
);

test('a file is refused as empty only if all its records are, whatever repeats or was read before', async () => {
  const { source, body } = FILES.documents;
  const saved = await pipeline.add(source);
  const [empty, priced] = [
    [1, 0, 0],
    [2, 5, 0],
  ];
  expect(await pipeline.run(body([empty, empty, priced]))).toMatchObject({ status: 'succeeded', added: 2 });
  await expect(rehearse(saved, body([empty]))).rejects.toThrow('would be stored empty');
  expect((await pipeline.run(body([empty]))).error?.message).toContain('would be stored empty');
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rejectedRow } from '../../shared/model/rows/rejection.ts';
import { getRun, undoRun, whyNotUndoable } from '../../shared/operations/changes/undo.ts';
import { rejectionsOf } from '../../shared/operations/export/rejected.ts';
import { doJobs } from '../../shared/operations/jobs/worker.ts';
import { healthOf } from '../../shared/operations/sources/health.ts';
import { uploadFor } from '../../shared/operations/sources/uploads.ts';
import { useStore, wipe } from '../support/database.ts';
import { range } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';

// The long mode: HISTORIES=200 SEED=1 npm test -- undo-model
const HISTORIES = Number(process.env.HISTORIES ?? 3);
const SEED = Number(process.env.SEED ?? 27);
const store = await useStore();
const pipeline = pipelineOn(store);

const USUAL = range(12).map((n) => `${['Юг', 'Север', 'Beatles'][n % 3]};Том ${n * 111}`);
const LISTS = {
  usual: USUAL,
  shorter: [...USUAL.filter((row) => !row.startsWith('Юг')), 'Запад;Осень'],
  doubtful: [...USUAL, 'Beatles, The;Revolver'],
  wrong: ['Полюс;Зима'],
  empty: [],
};

const anImport = fc.record({
  list: fc.constantFrom(...Object.keys(LISTS)),
  raised: fc.nat(2),
  badRows: fc.subarray(['Восток', 'Заря']),
  areBadFirst: fc.boolean(),
  price: fc.constantFrom(undefined, undefined, 'Цена опт', 'Цена розница'),
  isHeldApproved: fc.constantFrom(true, true, false),
  onRemoval: fc.constantFrom([], ['approve'], ['reject'], ['approve', 'undo', 'approve']),
  dismissesBadRow: fc.boolean(),
});
const PLAIN = { list: 'usual', raised: 0, badRows: [], areBadFirst: false, isHeldApproved: true, onRemoval: [] };

function fileOf({ list, raised, badRows, areBadFirst }) {
  const good = LISTS[list].map((row, index) => `${row};600;${index < raised ? 1100 : 1000}`);
  const bad = badRows.map((artist) => `${artist};;600;1000`);
  return ['Исполнитель;Альбом;Цена опт;Цена розница', ...(areBadFirst ? [...bad, ...good] : [...good, ...bad])];
}

const rejectedBy = async (run) => (await rejectionsOf(store, run).toArray()).map(rejectedRow);

/** Uploads a file, and answers what it asks about the run as a whole. */
async function perform(asked) {
  const lines = fileOf(asked);
  const files = { read: async () => [Buffer.from(lines.join('\n'))] };
  const choices = asked.price && { priceField: asked.price };
  const upload = await uploadFor(await store.sources.findOne(), { key: 'file', choices });
  const { _id, status, review_id } = await pipelineWith(files).run(undefined, 'test', { upload });
  if (status === 'held' && asked.isHeldApproved && (await pipeline.pending({ _id: review_id })).length > 0)
    await pipeline.decide({ _id: review_id }, 'approve');
  const [removal] = await pipeline.pending({ run_id: _id, conflict_type: 'mass_delete' });
  for (const answer of removal ? asked.onRemoval : [])
    await (answer === 'undo' ? pipeline.undo(removal) : pipeline.decide(removal, answer));

  const run = await getRun(store, _id);
  const rejected = await rejectedBy(run);
  if (run.status === 'succeeded') {
    const places = lines.flatMap((line, index) => (line.includes(';;') ? `row ${index + 1}` : []));
    expect([run.rejected, rejected.map(({ place }) => place)]).toEqual([places.length, places]);
  }
  return { run, rejected, removal };
}

function pipelineWith(files) {
  const own = pipelineOn(store);
  Object.assign(own.services, { files });
  return own;
}

async function whatUsersSee() {
  const source = await store.sources.findOne();
  const rowsOf = async (name) => [name, await store[name].find({}, { sort: { _id: 1 } }).toArray()];
  const collections = ['offers', 'offer_history', 'entities', 'items', 'review_queue'];
  return {
    ...Object.fromEntries(await Promise.all(collections.map(rowsOf))),
    config: source.config,
    health: healthOf(source),
    problems: [source.state.trouble, source.state.failed_upload, source.state.held],
    waitingRemovals: await store.ledger.distinct('_id', { held: source.state.held?.review_id ?? '' }),
  };
}

test(
  'after any import and its undo, all that a user can see is as before',
  async () => {
    const seen = new Set();
    const check = async (earlier, last, most) => {
      await wipe(store);
      await pipeline.add({ type: 'csv', target: 'offers', config: { priceField: 'Цена розница' } });
      const history = [];
      for (const asked of earlier) {
        history.push(await perform({ ...asked, isHeldApproved: true }));
        const [badRow] = await pipeline.pending({ conflict_type: 'invalid_record' });
        if (badRow && asked.dismissesBadRow) await pipeline.decide(badRow, 'reject');
      }
      const before = await whatUsersSee();
      const { run, removal } = await perform(last);
      if (await whyNotUndoable(store, run)) {
        expect((await whatUsersSee()).offers).toEqual(before.offers);
        return;
      }
      seen.add(run.doubts && 'held').add(run.saved_settings && 'choice');
      seen.add(removal && 'removal').add(before.problems[2] && 'earlier removal');

      // With no time, the request only starts the job. That then goes as on a database where more would be too slow.
      await undoRun(pipeline.services, run._id, 'ann', 0);
      if (most) await store.jobs.updateOne({ kind: 'undo' }, { $set: { 'args.most': most } });
      await doJobs(pipeline.services);
      expect((await getRun(store, run._id)).undo).toMatchObject({ finished: true, kept: [] });
      expect(await whatUsersSee()).toEqual(before);
      for (const { run, rejected } of history) expect(await rejectedBy(run)).toEqual(rejected);
    };

    const wrong = { ...PLAIN, list: 'wrong' };
    const examples = [
      [[{ ...PLAIN, badRows: ['Восток'] }], { ...wrong, onRemoval: ['approve', 'undo', 'approve'] }, undefined],
      [[{ ...PLAIN, list: 'doubtful', badRows: ['Заря'] }], { ...PLAIN, price: 'Цена опт', badRows: ['Заря'] }, 4],
      [[PLAIN, wrong], { ...PLAIN, list: 'shorter' }, 3],
      [[], { ...PLAIN, list: 'doubtful' }, 2],
    ];
    const sizes = fc.constantFrom(undefined, 2, 5);
    await fc.assert(fc.asyncProperty(fc.array(anImport, { maxLength: 2 }), anImport, sizes, check), {
      seed: SEED,
      numRuns: examples.length + HISTORIES,
      examples,
      endOnFailure: true,
    });
    expect([...seen]).toEqual(expect.arrayContaining(['held', 'choice', 'removal', 'earlier removal']));
  },
  60_000 + HISTORIES * 20_000,
);

import { readFileSync } from 'node:fs';
import { BSON } from 'mongodb';
import { expect, test } from 'vitest';
import { undoRun } from '../../shared/operations/changes/undo.ts';
import { MIGRATIONS } from '../../shared/operations/open.ts';
import { packChanges, unpackChanges } from '../../shared/store/change-log.ts';
import { bringUpToDate } from '../../shared/store/format.ts';
import { storeWith } from '../support/database.ts';
import { pipelineOn } from '../support/pipeline.ts';

/** Format 2 had the mark of a possible hand edit in a field of the ledger row, and not in its note. */
function asInFormat2(change) {
  const { note, ...before } = change.before ?? {};
  if (!note?.format_1) return change;
  const { note: _cleared, ...after } = change.after;
  return { ...change, before: { ...before, format_1_mapping: note.format_1.mapping }, after };
}

test('a hand edit of format 1 outlasts the undo of the format 2 run that settled it', async () => {
  const { collections, files } = BSON.EJSON.parse(readFileSync('test/fixtures/formats/1-worked-on.json', 'utf8'));
  const store = await storeWith(collections);
  await bringUpToDate(store, MIGRATIONS);
  const pipeline = pipelineOn(store);
  const { _id } = await pipeline.run(files.seller, 'seller');
  for (const row of await store.changes.find({ run_id: _id }).toArray()) {
    const changes = packChanges(unpackChanges(row.changes).map(asInFormat2));
    await store.changes.updateOne({ _id: row._id }, { $set: { changes } });
  }
  await undoRun(pipeline.services, _id, 'ann');
  await pipeline.run(files.seller, 'seller');
  expect(await store.offers.findOne({ title: 'Лето' })).toMatchObject({ price: 7, condition: 'VG' });
});

test('an undo that format 2 had only begun is finished after the upgrade', async () => {
  const { collections } = BSON.EJSON.parse(readFileSync('test/fixtures/formats/2.json', 'utf8'));
  const run = collections.runs.findLast(({ target, undo }) => target === 'offers' && !undo);
  const offersAfter = async (finish) => {
    const store = await storeWith(collections);
    await bringUpToDate(store, MIGRATIONS);
    const pipeline = pipelineOn(store);
    await finish(pipeline);
    await pipeline.sweep();
    const { undo } = await store.runs.findOne({ _id: run._id });
    return { undo: { ...undo, at: undefined }, offers: await store.offers.find().sort({ _id: 1 }).toArray() };
  };
  const undoneNow = await offersAfter(({ services }) => undoRun(services, run._id, 'ann'));
  expect(undoneNow.undo.restored + undoneNow.undo.deleted).toBeGreaterThan(0);

  run.undo = { at: new Date(), by: 'ann', finished: false, restored: 0, deleted: 0, kept: [], kept_count: 0 };
  collections.sources.find(({ _id }) => _id === run.source_id).state.undoing = run._id;
  expect(await offersAfter(() => {})).toEqual(undoneNow);
});

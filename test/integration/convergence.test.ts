import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useStore, wipe } from '../support/database.ts';
import { article, priceList, rss } from '../support/feeds.ts';
import { mortal } from '../support/mortal.ts';
import { pipelineOn } from '../support/pipeline.ts';
import { useServer } from '../support/server.ts';

// The long mode is: HISTORIES=1000 npm test -- convergence
const HISTORIES = Number(process.env.HISTORIES ?? 24);
const [store, server] = [await useStore(), await useServer()];
const NAMES = ['Север', 'Восток', 'Юг', 'Запад'];

/** A feed is a version for each of four records, 0 meaning absent. Each target says how that looks, and what it has stored. */
const TARGETS = {
  documents: {
    source: { type: 'json', config: { pruneDeleted: true } },
    body: (rows) => JSON.stringify(rows.map(([id, price]) => ({ id, price }))),
    stored: async () =>
      (await store.documents.find({ deleted_at: { $exists: false } }).toArray()).map(({ id, price }) => [
        Number(id),
        price,
      ]),
  },
  offers: {
    source: { type: 'csv' },
    body: (rows) => priceList(...rows.map(([id, price]) => `${NAMES[id]};Альбом;${price};1`)),
    stored: async () =>
      (await store.offers.find({ quantity: 1, item_id: { $type: 'string' } }).toArray()).map(({ artist, price }) => [
        NAMES.indexOf(artist),
        price,
      ]),
  },
  news: {
    source: { type: 'xml' },
    body: (rows) => rss(...rows.map(([id, version]) => article(id, { description: version }))),
    stored: async () =>
      (await store.market_items.find().toArray()).map(({ url, raw_text }) => [Number(url.at(-1)), Number(raw_text)]),
  },
};

const feed = fc.array(fc.nat(2), { minLength: 4, maxLength: 4 });
const death = fc.option(fc.record({ step: fc.nat(14), after: fc.boolean() }), { freq: 2, nil: undefined });
const which = fc.nat(9);
const event = fc.oneof(
  { weight: 4, arbitrary: fc.record({ kind: fc.constant('fetch'), feed, death }) },
  { weight: 4, arbitrary: fc.record({ kind: fc.constant('deliver'), which, death, again: fc.boolean() }) },
  fc.record({ kind: fc.constant('overlap'), feed, later: feed, step: fc.nat(12) }),
  fc.record({ kind: fc.constant('race'), feed }),
  fc.record({ kind: fc.constantFrom('drop', 'deadLetter'), which }),
  fc.record({ kind: fc.constant('sweep'), death }),
);

class World {
  queue = [];
  deadLetters = [];
  everSent = [];
  versions = [1, 1, 1, 1];

  constructor(target) {
    this.target = TARGETS[target];
  }

  publish(versions) {
    this.versions = versions;
    this.rows = [...versions.entries()].filter(([, version]) => version > 0);
    server.serve('/feed', { body: this.target.body(this.rows), headers: { etag: `"${versions.join('')}"` } });
  }

  /** A handler of its own, as in Lambda, whose every call to the database or the queue passes `beforeStep`. */
  handler(death, beforeStep) {
    const pipeline = pipelineOn(store, server);
    const send = async (bodies) => void (this.queue.push(...bodies) && this.everSent.push(...bodies));
    Object.assign(pipeline.services, mortal(store, { send, retryLater: async () => {} }, death, beforeStep));
    return pipeline;
  }

  expireLease = () => store.sources.updateOne({}, { $unset: { 'state.lease': 1 } });
  take = (index) => this.queue.splice(index % this.queue.length, 1);

  async fetch({ feed, death }) {
    this.publish(feed);
    await this.handler(death).fetch().catch(unlessExpected);
    await this.expireLease();
  }

  /** One fetch stalls past its lease, and another reads a newer feed from start to end meanwhile. */
  async overlap({ feed, later, step }) {
    this.publish(feed);
    let second;
    const stall = async (count, inTransaction) => {
      if (count < step || inTransaction || second) return;
      second = this.expireLease().then(() => this.fetch({ feed: later }));
      await second;
    };
    await this.handler(undefined, stall).fetch().catch(unlessExpected);
  }

  async race({ feed }) {
    const bodies = this.queue.splice(0, 2);
    await Promise.all([
      this.fetch({ feed }),
      ...[...bodies, ...bodies].map((body, index) => sleep(index * 5).then(() => this.handler().deliver([body]))),
    ]);
  }

  async deliver({ which, death, again }) {
    const bodies = this.take(which);
    const failed = await this.handler(death).deliver(bodies);
    this.queue.push(...(again ? bodies : failed));
  }

  drop({ which }) {
    this.take(which);
  }

  deadLetter({ which }) {
    this.deadLetters.push(...this.take(which));
  }

  async sweep({ death }) {
    await store.chunks.updateMany({}, { $set: { due_at: new Date(0) } });
    await this.handler(death).sweep().catch(unlessExpected);
  }

  async cleanRun(versions) {
    const pipeline = pipelineOn(store, server);
    this.publish(versions);
    await pipeline.run();
    for (const review of await pipeline.pending({ conflict_type: 'mass_delete' }))
      await pipeline.decide(review, 'approve');
  }
}

function unlessExpected(error) {
  if (!/^(?:killed|Another run has|Sweep could not finish)/.test(error.message)) throw error;
}

async function checkHistory(target, events, lastChange) {
  await wipe(store);
  const world = new World(target);
  const { source } = world.target;
  await pipelineOn(store).add({ ...source, target, config: { ...source.config, url: server.url('/feed') } });
  for (const each of events) await world[each.kind](each);
  // Often the feed stays as it was, and the server answers 304 if it is asked conditionally.
  const last = lastChange ?? world.versions;

  // News is never pruned, so only the articles still in the feed are compared; none may be there twice.
  const expectConverged = async () => {
    const rows = (await world.target.stored()).sort();
    expect(new Set(rows.map(([id]) => id)).size).toBe(rows.length);
    expect(rows.filter(([id]) => target !== 'news' || last[id] > 0)).toEqual(world.rows);
  };
  await world.cleanRun(last);
  await expectConverged();

  const closed = await store.review_queue.distinct('_id', { status: { $ne: 'pending' } });
  const late = [...new Set([...world.deadLetters, ...world.everSent.toReversed()])];
  expect(await world.handler().deliver(late)).toEqual([]);
  await expectConverged();
  expect(await store.review_queue.countDocuments({ _id: { $in: closed }, status: 'pending' })).toBe(0);
  const names = await store.entities
    .find()
    .map(({ name }) => name)
    .toArray();
  expect(new Set(names).size).toBe(names.length);
}

test(`after one clean run the store equals the source, in ${HISTORIES} histories`, {
  timeout: 60_000 * HISTORIES,
}, async () => {
  const history = fc.array(event, { minLength: 5, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(TARGETS)), history, fc.option(feed, { freq: 2 }), checkHistory),
    { seed: 6, numRuns: HISTORIES },
  );
});

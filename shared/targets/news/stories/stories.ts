import { ObjectId } from 'mongodb';
import { failure } from '../../../base/errors.ts';
import { DAY, fromNow } from '../../../base/limits.ts';
import { groupBy, unique } from '../../../base/lists.ts';
import type { Store, Tx } from '../../../model/store.ts';
import { IN_ONE_TRIP, readRows, saveRows } from '../../../store/rows.ts';
import { inTransaction, takeLocks } from '../../../store/transaction.ts';
import type { MemberRow, StoryRow } from './rows.ts';

/** Longer than the window, for a feed that is read late. */
const COMPARED_FOR = 10 * DAY;
const MOST_HEADLINES = 50;

export function newStoryId(): string {
  return new ObjectId().toHexString();
}

/** Grouping and parting each rebuild stories from their members, so they take turns. */
export function lockStories(tx: Tx): Promise<void> {
  return takeLocks(tx, 'stories');
}

function storyOf(_id: string, members: MemberRow[]): StoryRow | null {
  const inOrder = members.toSorted((a, b) => Number(a.at) - Number(b.at) || a._id.localeCompare(b._id));
  const [first, ...others] = inOrder;
  if (!first) return null;
  return {
    _id,
    title: first.title,
    hashes: inOrder.map(({ hash }) => hash),
    source_names: unique(inOrder.map(({ source_name }) => source_name)),
    first_at: first.at,
    last_at: (others.at(-1) ?? first).at,
    _headlines: unique(others.map(({ title }) => title)).slice(0, MOST_HEADLINES),
  };
}

/** A story is what its members make it, and goes with the last of them. */
export async function rebuildStories(tx: Tx, ids: string[]): Promise<void> {
  const options = { session: tx.session, projection: { signature: 0, keys: 0 }, batchSize: IN_ONE_TRIP };
  const members = await tx.store.story_members.find({ story_id: { $in: ids } }, options).toArray();
  const byStory = groupBy(members, ({ story_id }) => story_id);
  const stored = await readRows(tx, 'stories', ids);
  const changes = ids.map((id) => ({ before: stored.get(id) ?? null, after: storyOf(id, byStory.get(id) ?? []) }));
  await saveRows(tx, 'stories', changes);
}

/** The others in both stories are marked too: one that is left alone would otherwise follow it. */
async function moveByHand(tx: Tx, member: MemberRow, story_id: string): Promise<void> {
  const { store, session } = tx;
  const both = [member.story_id, story_id];
  await store.story_members.updateMany({ story_id: { $in: both } }, { $set: { parted: true } }, { session });
  await store.story_members.updateOne({ _id: member._id }, { $set: { story_id } }, { session });
  await rebuildStories(tx, both);
}

/** Makes an article a story of its own, which grouping leaves so. Returns that story's id. */
export function partFromStory(store: Store, storyId: string, hash: string, by: string): Promise<string> {
  return inTransaction(store, { kind: 'person', by }, async (tx) => {
    await lockStories(tx);
    const members = await store.story_members.find({ story_id: storyId }, { session: tx.session }).toArray();
    const member = members.find((candidate) => candidate.hash === hash);
    if (!member) throw failure('not_in_story');
    if (members.length === 1) return storyId;
    const ownId = newStoryId();
    await moveByHand(tx, member, ownId);
    return ownId;
  });
}

/** Moves an article from whatever story it is in to this one. That also takes a parting back. */
export function joinStory(store: Store, storyId: string, hash: string, by: string): Promise<void> {
  return inTransaction(store, { kind: 'person', by }, async (tx) => {
    const { session } = tx;
    await lockStories(tx);
    if (!(await store.stories.findOne({ _id: storyId }, { session }))) throw failure('no_such_story');
    const own = await store.stories.findOne({ hashes: hash }, { session });
    const member = own && (await store.story_members.findOne({ story_id: own._id, hash }, { session }));
    if (!member) throw failure('article_in_no_story');
    if (member.story_id !== storyId) await moveByHand(tx, member, storyId);
  });
}

/** What articles are compared by is most of a member's size. */
export async function dropOldSignatures(store: Store): Promise<void> {
  const unset = { signature: true, keys: true, grouped_at: true } as const;
  await store.story_members.updateMany({ grouped_at: { $lt: fromNow(-COMPARED_FOR) } }, { $unset: unset });
}

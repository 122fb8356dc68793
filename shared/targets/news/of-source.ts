import type { Document } from 'mongodb';
import { batches, idsOf } from '../../base/lists.ts';
import type { Store } from '../../model/store.ts';

const AT_A_TIME = 20_000;

interface Named {
  name: string;
  /** The articles that only other sources of that name have given. */
  ofNamesakes: unknown[];
}

async function articleIds(store: Store, sourceIds: string[]): Promise<unknown[]> {
  const notes = store.article_notes.find({ source_id: { $in: sourceIds } }, { projection: { article_id: 1 } });
  return notes.map(({ article_id }) => article_id).toArray();
}

/** Articles and stories bear their source's name and not its id, so the notes must tell sources of one name apart. */
async function named(store: Store, id: string): Promise<Named> {
  const source = (await store.sources.findOne({ _id: id })) ?? (await store.removed_sources.findOne({ _id: id }));
  const name = source?.name ?? id;
  const filter = { name, _id: { $ne: id } };
  const options = { projection: { _id: 1 }, hint: { _id: 1 } };
  const namesakes = [
    ...idsOf(await store.sources.find(filter, options).toArray()),
    ...idsOf(await store.removed_sources.find(filter, options).toArray()),
  ];
  const theirs = namesakes.length > 0 ? await articleIds(store, namesakes) : [];
  const own = new Set(theirs.length > 0 ? (await articleIds(store, [id])).map(String) : []);
  return { name, ofNamesakes: theirs.filter((article) => !own.has(String(article))) };
}

/** With `$nor`, search still picks its index by the name. */
function allBut(ids: unknown[]): Document {
  return ids.length > 0 ? { $nor: [{ _id: { $in: ids } }] } : {};
}

export async function articlesOfSource(store: Store, id: string): Promise<Document> {
  const { name, ofNamesakes } = await named(store, id);
  return { source_name: name, ...allBut(ofNamesakes) };
}

export async function storiesOfSource(store: Store, id: string): Promise<Document> {
  const { name, ofNamesakes } = await named(store, id);
  const theirs = new Set(ofNamesakes.map(String));
  const onlyTheirs: string[] = [];
  for (const ids of batches(theirs, AT_A_TIME)) {
    const stories = await store.story_members.distinct('story_id', { _id: { $in: ids } });
    const members = await store.story_members
      .find({ story_id: { $in: stories }, source_name: name }, { projection: { story_id: 1 } })
      .toArray();
    const withOwn = new Set(members.filter(({ _id }) => !theirs.has(_id)).map(({ story_id }) => story_id));
    onlyTheirs.push(...stories.filter((story) => !withOwn.has(story)));
  }
  return { source_names: name, ...allBut(onlyTheirs) };
}

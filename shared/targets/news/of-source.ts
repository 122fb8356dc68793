import type { Document } from 'mongodb';
import { asList, batches } from '../../base/lists.ts';
import type { ChangeSet, Mention } from '../../model/change.ts';
import type { SourceMembership, Store } from '../../model/store.ts';
import { changedLinks } from '../../store/mentions.ts';
import { readRows } from '../../store/rows.ts';
import type { ArticleNote } from './rows.ts';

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

/** The name of each source, present or removed, by its id. */
async function sourceNames(store: Store): Promise<Map<string, string>> {
  const options = { projection: { name: 1 }, hint: { _id: 1 } };
  const all = await Promise.all([
    store.removed_sources.find({}, options).toArray(),
    store.sources.find({}, options).toArray(),
  ]);
  return new Map(all.flat().map(({ _id, name }) => [_id, name ?? _id]));
}

/** Articles and stories bear their source's name and not its id, so the notes must tell sources of one name apart. */
async function named(store: Store, id: string): Promise<Named> {
  const names = await sourceNames(store);
  const name = names.get(id) ?? id;
  const namesakes = [...names.keys()].filter((other) => other !== id && names.get(other) === name);
  const theirs = namesakes.length > 0 ? await articleIds(store, namesakes) : [];
  const own = new Set(theirs.length > 0 ? (await articleIds(store, [id])).map(String) : []);
  return { name, ofNamesakes: theirs.filter((article) => !own.has(String(article))) };
}

/** With `$nor`, search still picks its index by the name. */
function allBut(ids: unknown[]): Document {
  return ids.length > 0 ? { $nor: [{ _id: { $in: ids } }] } : {};
}

function changedNotes(changes: ChangeSet): Mention[] {
  return changedLinks<ArticleNote>(changes, 'market_items', 'article_notes', (note) => [
    note.source_id,
    [note.article_id],
  ]);
}

export const articlesOfSource: SourceMembership = {
  async filter(store, id) {
    const { name, ofNamesakes } = await named(store, id);
    return { source_name: name, ...allBut(ofNamesakes) };
  },
  changedLinks: async (_tx, changes) => changedNotes(changes),
  async leavingTest(store, id) {
    const name = (await sourceNames(store)).get(id) ?? id;
    return (before) => before.source_name === name;
  },
};

async function storyFilter(store: Store, id: string): Promise<Document> {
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

export const storiesOfSource: SourceMembership = {
  filter: storyFilter,
  // An article that is deleted changes its story, so only those that stay need a mention.
  async changedLinks(tx, changes) {
    const staying = changedNotes(changes).filter(
      ({ id }) => changes.get('market_items')?.get(String(id))?.after !== null,
    );
    const members = await readRows(
      tx,
      'story_members',
      staying.map(({ id }) => String(id)),
    );
    return staying.flatMap((mention) => {
      const id = members.get(String(mention.id))?.story_id;
      return id ? [{ ...mention, collection: 'stories', id }] : [];
    });
  },
  async leavingTest(store, id) {
    const names = await sourceNames(store);
    const [own, known] = [names.get(id) ?? id, new Set(names.values())];
    return (before, row) => {
      const had = asList((before.source_names ?? row?.source_names) as string[] | undefined);
      if (!before.hashes) return before.source_names !== undefined && had.includes(own);
      // It may have lost an article. A name that no source has now may be this one's, from before a rename.
      return had.includes(own) || (before.source_names !== undefined && had.some((name) => !known.has(name)));
    };
  },
};

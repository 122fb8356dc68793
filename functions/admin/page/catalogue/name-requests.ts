import { api } from '../lib/api.ts';
import type { AnswerOf, BodyOf, EntityKind, NameKind } from '../lib/types.ts';
import type { Picked } from './picker.tsx';

type Entity = BodyOf<'POST /entities'>;
type Release = BodyOf<'POST /items'>;
export type Article = NonNullable<Entity['article']>;

/** An entity or a release, as its form holds it. The API has routes of their own for each. */
export interface NameDraft {
  id?: string;
  kind: NameKind;
  name?: string;
  synonyms?: string[];
  article?: Article;
  artists?: Picked[];
  styles?: Picked[];
}

export function idsOf(picked: Picked[] = []): string[] {
  return picked.map((one) => one.id);
}

function articleOf({ article = {} }: NameDraft): Article {
  return { ...article, image_url: article.image_url || null };
}

function entityOf(kind: EntityKind, draft: NameDraft): Entity {
  return { kind, name: draft.name ?? '', synonyms: draft.synonyms, article: articleOf(draft) };
}

function releaseOf(draft: NameDraft): Release {
  const { name = '', synonyms, artists, styles } = draft;
  return { title: name, synonyms, artist_ids: idsOf(artists), style_ids: idsOf(styles), article: articleOf(draft) };
}

export function duplicatesOf(draft: NameDraft): Promise<AnswerOf<'POST /entities/duplicates'>> {
  const query = { except: draft.id };
  return draft.kind === 'item'
    ? api('POST /items/duplicates', { query, body: releaseOf(draft) })
    : api('POST /entities/duplicates', { query, body: entityOf(draft.kind, draft) });
}

export function enterName(draft: NameDraft): Promise<AnswerOf<'POST /entities'>> {
  return draft.kind === 'item'
    ? api('POST /items', { body: releaseOf(draft) })
    : api('POST /entities', { body: entityOf(draft.kind, draft) });
}

export async function editName(
  id: string,
  draft: NameDraft,
  was: NameDraft,
  options: Pick<Entity, 'despite' | 'keep_old_name'>,
): Promise<undefined> {
  const { kind } = draft;
  if (kind === 'item')
    await api('PUT /items/:id', { id, body: { ...releaseOf(draft), was: releaseOf(was), ...options } });
  else await api('PUT /entities/:id', { id, body: { ...entityOf(kind, draft), was: entityOf(kind, was), ...options } });
}

import type { Binary } from 'mongodb';
import type { Signature } from './signature.ts';

/** The articles that report one event. An article that no other matches is a story by itself. */
export interface StoryRow {
  _id: string;
  /** Of its first article. */
  title: string;
  /** Of its articles in `market_items`, the earliest first. */
  hashes: string[];
  source_names: string[];
  first_at: Date;
  last_at: Date;
  /** The other articles' headlines, by which search finds it too. */
  _headlines: string[];
}

/** An article's place in a story. Its `_id` is the article's as text, which outlasts a changed headline or link. */
export interface MemberRow {
  _id: string;
  story_id: string;
  hash: string;
  title: string;
  source_name: string;
  at: Date;
  /** A person has parted an article from its story, or joined one to it, so it is never grouped again. */
  parted?: true | undefined;
  /** These three go once no report of the same event can be expected any more. */
  signature?: Signature | undefined;
  keys?: string[] | undefined;
  grouped_at?: Date | undefined;
}

export interface RarityRow {
  _id: 'rarity';
  articles: number;
  counts: Binary;
}

declare module '../../../model/store.ts' {
  interface Logged {
    stories: true;
  }
  interface Rows {
    stories: StoryRow;
    story_members: MemberRow;
    story_terms: RarityRow;
  }
}

import type { Dialect } from '../../model/records/dialect.ts';
import { pick } from '../../model/records/pick.ts';
import { textOf } from '../../model/records/raw.ts';
import { htmlToText } from '../../values/text.ts';
import { lineOf } from './read.ts';

/** The keys that each field is looked for under, in order. */
export const USUAL_KEYS = {
  id: ['id'],
  title: ['title', 'name'],
  content: ['content', 'description'],
  url: ['url', 'link'],
  tags: ['tags'],
  date: ['date', 'published_at'],
  price: ['price'],
  currency: ['currency'],
};

/** Tables, YAML and JSON: each field is the key of its own name. */
export const plain: Dialect = {
  id: ({ record }) => textOf(record.inherited?.key) ?? textOf(pick(record, USUAL_KEYS.id).value),
  title: ({ record }) => lineOf(pick(record, USUAL_KEYS.title).value),
  content: ({ record }) => htmlToText(textOf(pick(record, USUAL_KEYS.content).value) ?? ''),
  wholeText: ({ record }) => textOf(pick(record, 'content').value),
  url: ({ record }) => pick(record, USUAL_KEYS.url).value,
  tags: ({ record }) => pick(record, USUAL_KEYS.tags).value,
  date: ({ record }) => pick(record, USUAL_KEYS.date),
  price: ({ record }) => pick(record, USUAL_KEYS.price),
  currency: ({ record }) => pick(record, USUAL_KEYS.currency),
};

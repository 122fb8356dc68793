import { CORE_SCHEMA, load, mergeTag } from 'js-yaml';
import { failure, messageOf } from '../../base/errors.ts';
import type { Source } from '../../model/source.ts';
import { parseSources } from './validate.ts';

/** One source or a list of them, as YAML or JSON. */
export function parseSourcesFile(text: string, name: string): Source[] {
  let definitions: unknown;
  try {
    definitions = load(text, { schema: CORE_SCHEMA.withTags(mergeTag) });
  } catch (error) {
    throw failure('broken_sources_file', { name, detail: messageOf(error).split('\n')[0] ?? '' });
  }
  return parseSources(definitions);
}

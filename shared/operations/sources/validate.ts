import { distance } from 'fastest-levenshtein';
import type { core } from 'zod';
import { failure, type SluiceError } from '../../base/errors.ts';
import { shortHash } from '../../base/hash.ts';
import { asList, groupBy } from '../../base/lists.ts';
import { notice, type Param } from '../../base/notices.ts';
import { isObject } from '../../model/records/raw.ts';
import { addressesOf, completeSource, type Source } from '../../model/source.ts';
import { parseRules } from '../../pipeline/fetch/filter.ts';
import { describeTarget } from '../../targets/lookup.ts';
import { configSchema, sourceSchema } from './schema.ts';

const TOP_KEYS = Object.keys(sourceSchema.shape);
const CONFIG_KEYS = Object.keys(configSchema.shape);

function nearestKey(key: string, depth: number): string {
  if (depth === 0 && CONFIG_KEYS.includes(key)) return `config.${key}`;
  if (depth === 1 && TOP_KEYS.includes(key)) return `${key}, outside config`;
  const known = [TOP_KEYS, CONFIG_KEYS][depth] ?? ['type', 'facet'];
  const away = (other: string): number =>
    distance(key.toLowerCase(), other.toLowerCase()) / Math.max(key.length, other.length);
  return known.reduce((best, other) => (away(other) < away(best) ? other : best));
}

function describe(issue: core.$ZodIssue): string {
  const path = issue.path.join('.');
  if (issue.code !== 'unrecognized_keys') return `${path || 'the source'}: ${issue.message}`;
  return issue.keys
    .map((key) => `unknown key "${path && `${path}.`}${key}" (did you mean "${nearestKey(key, issue.path.length)}"?)`)
    .join('; ');
}

function contradiction({ target, schedule, config }: Source): string | undefined {
  if (schedule && !config.url) return 'a schedule needs config.url';
  if (config.pruneDeleted && describeTarget(target).prunes === 'never')
    return `config.pruneDeleted: ${target} is never pruned, as old records leave a feed`;
  return undefined;
}

/** The hash keeps two feeds of one host apart. */
function idFromAddress(url: string): string {
  const host = new URL(url).hostname.replace(/^www\./, '').replace(/[^a-z\d]+/g, '-');
  return `${host.replace(/^-/, '').slice(0, 50) || 'source'}-${shortHash(url).slice(0, 6)}`;
}

function invalid(which: unknown, cause: Param): SluiceError {
  const source = typeof which === 'string' ? notice('source_called', { id: which }) : notice('the_source');
  return failure('invalid_source', { source, detail: cause });
}

export function parseSource(definition: unknown): Source {
  const result = sourceSchema.safeParse(definition);
  if (!result.success)
    throw invalid(isObject(definition) && definition.id, result.error.issues.map(describe).join('; '));
  const [url] = addressesOf(result.data.config ?? {});
  const id = result.data.id ?? (url && idFromAddress(url));
  if (!id) throw invalid(undefined, notice('id_needed'));
  const source = completeSource({ ...result.data, id });
  const cause = contradiction(source);
  if (cause) throw invalid(id, cause);
  parseRules(source);
  return source;
}

export function parseSources(definitions: unknown): Source[] {
  const sources = asList(definitions).map(parseSource);
  for (const [id, same] of groupBy(sources, (source) => source.id)) {
    if (same.length > 1) throw invalid(id, notice('id_repeated', { count: same.length }));
  }
  return sources;
}

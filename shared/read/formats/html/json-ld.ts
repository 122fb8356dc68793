import type { CheerioAPI } from 'cheerio/slim';
import { jsonrepair } from 'jsonrepair';
import { jsonIn } from '../../../base/json.ts';
import { MAX_DEPTH } from '../../../base/limits.ts';
import { childOf, isObject, type RawObject, type RawValue, setKey } from '../../../model/records/raw.ts';
import type { TextBudget } from './text-budget.ts';

interface StructuredData {
  nodes: RawObject[];
  /** Blocks that could not be read, and may have held products. */
  unreadable: number;
}

/** Characters a page. Repairing takes time with the square of the length. */
const MOST_TO_REPAIR = 100_000;

/** Templates wrap the block in CDATA or a comment. */
function unwrapped(script: string): string {
  const start = Math.max(0, script.search(/[{]|(?<!CDATA)\[(?!CDATA)/));
  // Only the tail is searched, as the pattern would be tried at every space.
  const wrapperEnd = /[\s;/*]*(?:(?:\]\]>|-->)[\s*/]*)?$/.exec(script.trimEnd().slice(-40))?.[0] ?? '';
  return script.slice(start, script.trimEnd().length - wrapperEnd.length);
}

/** Templates leave raw line breaks inside strings. */
function parsed(json: string): RawValue | undefined {
  return jsonIn(json.replace(/\p{Cc}/gu, ' ')) as RawValue | undefined;
}

function unclosedBrackets(json: string): number {
  return json.replace(/[^{[]+/g, '').length - json.replace(/[^}\]]+/g, '').length;
}

/** Mends commas, quotes and comments. The library would also close a block that was cut off, which hides a loss. */
function repaired(json: string): RawValue | undefined {
  try {
    const mended = jsonrepair(json.replace(/[^\P{Cc}\n]/gu, ' '));
    return unclosedBrackets(mended) < unclosedBrackets(json) ? undefined : parsed(mended);
  } catch {
    return undefined;
  }
}

function collectObjects(value: RawValue, into: RawObject[], depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (isObject(value)) into.push(value);
  for (const [key, child] of Object.entries(value)) {
    if (depth < MAX_DEPTH) collectObjects(child, into, depth + 1);
    else setKey(value as RawObject, key, null);
  }
}

function isReference(node: RawValue): boolean {
  return isObject(node) && '@id' in node && Object.keys(node).length === 1;
}

function listedIn(node: RawObject): number {
  return Object.values(node).reduce<number>((sum, value) => sum + (Array.isArray(value) ? value.length : 0), 0);
}

/** Puts the node itself where it is named by `@id`. It is shared, not copied, but its lists may be read each time. */
function resolveReferences(objects: RawObject[], budget: TextBudget): RawObject[] {
  const nodes = objects.filter((node) => !isReference(node));
  const described = new Map(nodes.map((node) => [node['@id'], { node, cost: listedIn(node) }]));
  function resolved(value: RawValue): RawValue {
    const named = isReference(value) ? described.get(childOf(value, '@id')) : undefined;
    budget.spend(named?.cost ?? 0);
    return named?.node ?? value;
  }
  for (const node of nodes) {
    for (const [key, value] of Object.entries(node)) {
      // `textOf` follows "#text", and would follow a circle for ever.
      if (key !== '#text') setKey(node, key, Array.isArray(value) ? value.map(resolved) : resolved(value));
    }
  }
  return nodes;
}

/** Every object in the page's JSON-LD, outermost first. */
export function jsonLd($: CheerioAPI, budget: TextBudget): StructuredData {
  const objects: RawObject[] = [];
  let unreadable = 0;
  let leftToRepair = MOST_TO_REPAIR;
  for (const script of $('script[type*="ld+json" i]')) {
    const json = unwrapped($(script).text());
    let value = parsed(json);
    if (value === undefined && json.length <= leftToRepair) {
      leftToRepair -= json.length;
      value = repaired(json);
    }
    if (value !== undefined) collectObjects(value, objects);
    else if (/Product|ItemList/.test(json)) unreadable++;
  }
  return { nodes: resolveReferences(objects, budget), unreadable };
}

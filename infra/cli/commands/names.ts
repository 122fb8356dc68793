import { failureOf } from '../../../shared/base/errors.ts';
import type { Store } from '../../../shared/model/store.ts';
import { type Tidying, tidyNames } from '../../../shared/targets/catalogue/edits/tidy.ts';
import { findLookalikes, type Lookalike } from '../../../shared/targets/catalogue/names/duplicates.ts';
import { MAX_NAME_LENGTH, nameKey } from '../../../shared/targets/catalogue/names/key.ts';
import type { NameKind } from '../../../shared/targets/catalogue/names/matcher.ts';
import { ENTITY_KINDS } from '../../../shared/targets/catalogue/rows.ts';
import { relinkOutdated } from '../../../shared/targets/catalogue/store/relink.ts';
import { cleanText } from '../../../shared/values/text.ts';
import { localUser } from '../../local/user.ts';
import { type Options, storeFor } from '../context.ts';
import { warnOfFailedJobs } from '../failed-jobs.ts';
import { CLI_MESSAGES } from '../messages.ts';
import { printRows } from '../output.ts';

async function carryOut(options: Options, asked: Tidying): Promise<void> {
  const store = await storeFor(options);
  const result = await tidyNames(store, asked, localUser());
  await relinkOutdated(store);
  await warnOfFailedJobs(store);
  await printRows([result], options);
}

export function merge(fromId: string, intoId: string, options: Options): Promise<void> {
  return carryOut(options, { action: 'merge', id: fromId, into: intoId });
}

export function apart(id: string, other: string, options: Options): Promise<void> {
  return carryOut(options, { action: 'apart', id, other });
}

export function split(
  id: string,
  options: Options & { offer: string[]; name?: string; into?: string; despite?: string[] },
): Promise<void> {
  const name = options.name === undefined ? undefined : cleanText(options.name);
  if (name !== undefined && (!nameKey(name) || name.length > MAX_NAME_LENGTH))
    throw failureOf(CLI_MESSAGES.bad_name_option, { most: MAX_NAME_LENGTH });
  const { offer: offerIds, into, despite } = options;
  return carryOut(options, { action: 'split', id, offerIds, name, into, despite });
}

export function remove(id: string, options: Options): Promise<void> {
  return carryOut(options, { action: 'remove', id });
}

async function* allLookalikes(store: Store, kinds: NameKind[]): AsyncGenerator<Lookalike> {
  for (const kind of kinds) {
    for (let after: string | null = ''; after !== null; ) {
      const { items, next }: { items: Lookalike[]; next: string | null } = await findLookalikes(store, kind, after);
      yield* items;
      after = next;
    }
  }
}

export async function duplicates(options: Options & { kind?: NameKind }): Promise<void> {
  const kinds: NameKind[] = options.kind ? [options.kind] : [...ENTITY_KINDS, 'item'];
  await printRows(allLookalikes(await storeFor(options), kinds), options, ({ conflict_type: _type, ...pair }) => pair);
}

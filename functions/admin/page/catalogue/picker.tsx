import type { JSX } from 'preact';
import { failure } from '../../portable.ts';
import { label, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { type Loaded, useAction, useLoad, useSettled } from '../lib/hooks.ts';
import type { EntityKind, ItemOf, NameKind } from '../lib/types.ts';
import { nameList } from '../ui/data.tsx';
import { Input } from '../ui/fields.tsx';
import { ProblemNote } from '../ui/states.tsx';

type Suggestion = ItemOf<'GET /names'>;

export interface Picked {
  id: string;
  name: string;
}

/** The names that were chosen, and the text that has been typed after them. */
export interface Picking {
  picked: Picked[];
  typed: string;
}

async function lookUp(kind: NameKind, text: string): Promise<Suggestion[]> {
  return (await api('GET /names', { query: { kind, text: text.slice(0, 200) } })).items;
}

async function lookalikes(kind: NameKind, name: string): Promise<Suggestion[]> {
  if (kind === 'item') return [];
  const { items } = await api('POST /entities/duplicates', { body: { kind, name } });
  return items.map(({ id, name, synonyms = [] }) => ({ id, name, synonyms, exact: false }));
}

/** The stored names that contain the text, and those that look like it. */
export function useSuggestions(kind: NameKind, typed: string): Loaded<Suggestion[]> {
  const text = useSettled(typed.trim());
  const loaded = useLoad(async () => {
    const all = text ? (await Promise.all([lookUp(kind, text), lookalikes(kind, text)])).flat() : [];
    return all.filter(({ id }, index) => all.findIndex((other) => other.id === id) === index);
  }, [kind, text]);
  return { ...loaded, stale: loaded.stale || text !== typed.trim() };
}

/** The person has the lookalikes before them, so adding the name is also the decision that it is none of those. */
async function addName(kind: EntityKind, name: string): Promise<Picked> {
  const { id, review_id } = await api('POST /entities', { body: { kind, name } });
  if (id !== undefined) return { id, name };
  const { model_pk } = await api('POST /reviews/:id/resolve', { id: review_id, body: { decision: 'create_new' } });
  return { id: model_pk ?? '', name };
}

/** Counts a name that was typed and not clicked: it is the stored one of that name, or a new one if none is like it. */
export async function finishPicking(kind: EntityKind, { picked, typed }: Picking): Promise<Picking> {
  const name = typed.trim();
  if (!name) return { picked, typed: '' };
  const found = await lookUp(kind, name);
  const equal = found.filter(({ exact }) => exact);
  if (equal.length !== 1 && found.length + (await lookalikes(kind, name)).length > 0)
    throw failure('name_not_chosen', { name });
  const chosen = equal[0] ?? (await addName(kind, name));
  return { picked: [...picked.filter(({ id }) => id !== chosen.id), chosen], typed: '' };
}

export function suggestionText({ name, synonyms }: Suggestion): string {
  return synonyms.length > 0 ? `${name} (${nameList(synonyms.slice(0, 2))})` : name;
}

interface PickerProps {
  kind: EntityKind;
  value: Picking;
  onChange(value: Picking): void;
}

/** Chooses among stored entities, since an item links to them by id. */
export function Picker({ kind, value, onChange }: PickerProps): JSX.Element {
  const { picked, typed } = value;
  const name = typed.trim();
  const found = useSuggestions(kind, typed);
  const action = useAction();
  const current = (!found.stale && found.data) || undefined;
  const add = (entity: Picked): void => onChange({ picked: [...picked, entity], typed: '' });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !name) return;
    event.preventDefault();
    void action.run(async () => onChange(await finishPicking(kind, value)));
  };
  return (
    <div class="stack tight">
      <Input
        label={label(kind)}
        placeholder={t('Search')}
        value={typed}
        onChange={(text) => onChange({ picked, typed: text })}
        onKeyDown={onKeyDown}
      />
      <ProblemNote problem={found.problem ?? (name ? action.problem : undefined)} />
      <div class="row">
        {picked.map((one) => (
          <button
            key={one.id}
            type="button"
            class="chip chosen"
            aria-label={`${t('Remove')} ${one.name}`}
            onClick={() => onChange({ typed, picked: picked.filter((other) => other !== one) })}
          >
            {one.name} ×
          </button>
        ))}
        {current
          ?.filter(({ id }) => !picked.some((one) => one.id === id))
          .map((one) => (
            <button key={one.id} type="button" class="chip" onClick={() => add(one)}>
              + {suggestionText(one)}
            </button>
          ))}
        {name && current && !current.some(({ exact }) => exact) && (
          <button
            type="button"
            class="chip"
            disabled={action.busy}
            onClick={() => action.run(async () => add(await addName(kind, name)))}
          >
            {t('Add “{0}” as a new name', name)}
          </button>
        )}
      </div>
    </div>
  );
}

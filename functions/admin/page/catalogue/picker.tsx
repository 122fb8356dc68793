import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { failure } from '../../portable.ts';
import { label, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { type Loaded, TYPING_PAUSE, useAction, useLoad } from '../lib/hooks.ts';
import type { EntityKind, ItemOf, NameKind } from '../lib/types.ts';
import { nameList } from '../ui/data.tsx';
import { Input } from '../ui/fields.tsx';
import { ProblemNote } from '../ui/states.tsx';

export type Suggestion = ItemOf<'GET /names'>;

export interface Picked {
  id: string;
  name: string;
}

/** The names that were chosen, and the text that has been typed after them. */
export interface Picking {
  picked: Picked[];
  /** Names that are not stored yet. Only saving the form stores them. */
  added: string[];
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
  const text = typed.trim();
  const suggest = async (): Promise<Suggestion[]> => {
    const all = text ? (await Promise.all([lookUp(kind, text), lookalikes(kind, text)])).flat() : [];
    return all.filter(({ id }, index) => all.findIndex((other) => other.id === id) === index);
  };
  return useLoad(suggest, [kind, text], TYPING_PAUSE);
}

/** The person has the lookalikes before them, so adding the name is also the decision that it is none of those. */
async function addName(kind: EntityKind, name: string): Promise<Picked> {
  const { id, review_id } = await api('POST /entities', { body: { kind, name } });
  if (id !== undefined) return { id, name };
  const { model_pk } = await api('POST /reviews/:id/resolve', { id: review_id, body: { decision: 'create_new' } });
  return { id: model_pk ?? '', name };
}

function withPicked({ picked, added }: Picking, chosen: Picked): Picking {
  return { picked: [...picked.filter(({ id }) => id !== chosen.id), chosen], added, typed: '' };
}

function withAdded({ picked, added }: Picking, name: string): Picking {
  return { picked, added: [...added.filter((other) => other.toLowerCase() !== name.toLowerCase()), name], typed: '' };
}

/** Counts a name that was typed and not clicked: it is the stored one of that name, or a new one if none is like it. */
export async function finishPicking(kind: EntityKind, picking: Picking): Promise<Picking> {
  const name = picking.typed.trim();
  if (!name) return { ...picking, typed: '' };
  const found = await lookUp(kind, name);
  const [equal, namesake] = found.filter(({ exact }) => exact);
  if (equal && !namesake) return withPicked(picking, equal);
  if (found.length + (await lookalikes(kind, name)).length > 0) throw failure('name_not_chosen', { name });
  return withAdded(picking, name);
}

/** Stores the new names. `onStored` hears of each at once, so that a second try after a failure stores none twice. */
export async function storeAdded(
  kind: EntityKind,
  picking: Picking,
  onStored: (picking: Picking) => void,
): Promise<Picked[]> {
  const [name, ...added] = picking.added;
  if (name === undefined) return picking.picked;
  const next = withPicked({ ...picking, added }, await addName(kind, name));
  onStored(next);
  return storeAdded(kind, next, onStored);
}

export function suggestionText({ name, synonyms }: Pick<Suggestion, 'name' | 'synonyms'>): string {
  return synonyms.length > 0 ? `${name} (${nameList(synonyms.slice(0, 2))})` : name;
}

function ChosenName({ text, onRemove }: { text: string; onRemove(): void }): JSX.Element {
  return (
    <button type="button" class="chip chosen" aria-label={`${t('Remove')} ${text}`} onClick={onRemove}>
      {text} ×
    </button>
  );
}

interface PickerProps {
  kind: EntityKind;
  value: Picking;
  onChange(value: Picking): void;
}

/** Chooses among stored entities, since an item links to them by id. */
export function Picker({ kind, value, onChange }: PickerProps): JSX.Element {
  const { picked, added, typed } = value;
  const name = typed.trim();
  const found = useSuggestions(kind, typed);
  const action = useAction();
  const current = (!found.stale && found.data) || undefined;
  const whole = useRef<HTMLDivElement>(null);
  // The button that was pressed is about to go, and would take the focus with it.
  const change = (next: Picking): void => {
    whole.current?.querySelector('input')?.focus();
    onChange(next);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !name) return;
    event.preventDefault();
    void action.run(async () => onChange(await finishPicking(kind, value)));
  };
  return (
    <div ref={whole} class="stack tight">
      <Input
        label={label(kind)}
        placeholder={t('Search')}
        value={typed}
        onChange={(text) => onChange({ ...value, typed: text })}
        onKeyDown={onKeyDown}
      />
      <ProblemNote problem={found.problem ?? (name ? action.problem : undefined)} />
      <div class="row">
        {picked.map((one) => (
          <ChosenName
            key={one.id}
            text={one.name}
            onRemove={() => change({ ...value, picked: picked.filter((other) => other !== one) })}
          />
        ))}
        {added.map((one) => (
          <ChosenName
            key={one}
            text={t('{0} (new)', one)}
            onRemove={() => change({ ...value, added: added.filter((other) => other !== one) })}
          />
        ))}
        {current
          ?.filter(({ id }) => !picked.some((one) => one.id === id))
          .map((one) => (
            <button key={one.id} type="button" class="chip" onClick={() => change(withPicked(value, one))}>
              + {suggestionText(one)}
            </button>
          ))}
        {name && current && !current.some(({ exact }) => exact) && (
          <button type="button" class="chip" onClick={() => change(withAdded(value, name))}>
            {t('Add “{0}” as a new name', name)}
          </button>
        )}
      </div>
    </div>
  );
}

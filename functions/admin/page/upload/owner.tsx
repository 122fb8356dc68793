import type { JSX } from 'preact';
import { t } from '../i18n/index.ts';
import { freeId } from '../lib/free-id.ts';
import type { RemovedSource } from '../lib/types.ts';
import { type SourceInfo, sourceChoices } from '../lib/use-sources.ts';
import { type Definition, definitionOf, targetChoices } from '../sources/definition.ts';
import type { Editing } from '../ui/draft.ts';
import { type Choice, Input, Select } from '../ui/fields.tsx';

/** What a person has said about whose file it is. */
export type OwnerDraft = Record<'sourceId' | 'name' | 'target', string>;

export interface Owner {
  source: SourceInfo | undefined;
  /** A new source has no id until it has a name. */
  definition: Definition;
  /** Who the dry run is made for. A new name does not change what is read, so typing it starts no new dry run. */
  standIn: Pick<Definition, 'id' | 'name'>;
}

export function ownerOf(draft: OwnerDraft, sources: SourceInfo[], removed: RemovedSource[]): Owner {
  const name = draft.name.trim();
  const hasThatName = (other: { name?: string }): boolean => other.name?.toLowerCase() === name.toLowerCase();
  // Typing a known seller's name again means that seller, not a second one with the same stock.
  const source = sources.find((known) => (draft.sourceId ? known.id === draft.sourceId : hasThatName(known)));
  if (source) return { source, definition: definitionOf(source), standIn: { id: source.id, name: source.name } };

  // A removed seller's id comes with its stock, so only that same seller may have it again.
  const returning = removed.find((gone) => hasThatName(gone) && !sources.some(({ id }) => id === gone.id));
  const taken = [...sources, ...removed];
  const id = returning?.id ?? (name ? freeId(name, taken, 'source') : undefined);
  return {
    source,
    definition: { id, name, type: 'xlsx', target: draft.target, schedule: null, enabled: true, config: {} },
    standIn: returning ? { id, name } : { id: freeId('new-upload', taken, 'source'), name: undefined },
  };
}

interface OwnerProps extends Editing<OwnerDraft> {
  sources: SourceInfo[];
  isKnown: boolean;
}

export function OwnerControls({ draft, bind, sources, isKnown }: OwnerProps): JSX.Element {
  const choices: Choice[] = [['', t('New seller or source')], ...sourceChoices(sources)];
  return (
    <div class="card grid wide">
      <Select label={t('Whose file is it?')} choices={choices} {...bind('sourceId')} />
      {!draft.sourceId && (
        <Input
          label={t('Name')}
          hint={isKnown ? t('This one exists already, and will be updated.') : undefined}
          {...bind('name')}
        />
      )}
      {!isKnown && <Select label={t('Store as')} choices={targetChoices()} {...bind('target')} />}
    </div>
  );
}

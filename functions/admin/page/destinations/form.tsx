import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { unique } from '../../portable.ts';
import { language, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { serverConfig } from '../lib/config.ts';
import { linkTo } from '../lib/route.ts';
import { sourceChoices, useSources } from '../lib/use-sources.ts';
import { isPriced } from '../money/currency.ts';
import { Form } from '../ui/dialog.tsx';
import { bindTo, useDraft } from '../ui/draft.ts';
import { Checkbox, Input, Select } from '../ui/fields.tsx';
import { contentOf, type Destination, type DestinationType, definitionOf, draftOf, isAlert } from './draft.ts';
import { BestField, CurrencyField, labelled, MoreFields, ReceiverFields, SelectionFields } from './fields.tsx';
import { ExampleOf } from './message.tsx';
import { TestMessage } from './test-message.tsx';

interface FormProps {
  /** The one to edit. */
  destination?: Destination | undefined;
  /** For a new alert on a list of Browse: its selection, and a guess at the rest. */
  forList?: Partial<Destination>;
  onClose(): void;
}

function whatFollows(type: DestinationType, exists: boolean): string {
  if (isAlert(type)) return t('It tells of each new match once, and never of what is stored already.');
  return t(
    exists
      ? 'Changing anything but the secret sends every row again.'
      : 'It is sent every existing row, and then each change.',
  );
}

export function DestinationForm({ destination, forList, onClose }: FormProps): JSX.Element {
  const { timeZone: timezone } = Intl.DateTimeFormat().resolvedOptions();
  const { draft: typed, change } = useDraft(draftOf(destination ?? { timezone, language, ...forList }));
  const [exists, setExists] = useState(Boolean(destination));
  const [wantsTest, setWantsTest] = useState(!destination);
  const [isSaved, setSaved] = useState(false);
  const [previewed, setPreviewed] = useState(forList && contentOf(typed));

  const { items } = useSources();
  // Until a person chooses, it is what the sources fill, if they all fill the same.
  const filled = unique(
    items.filter(({ id }) => id === (typed.source || id)).map(({ target }) => serverConfig.targets[target]?.collection),
  );
  const draft = { ...typed, collection: typed.collection || (filled.length === 1 && filled[0]) || '' };
  const { type } = draft;
  const types = (Object.keys(serverConfig.destinationTypes) as DestinationType[]).filter((one) =>
    forList ? isAlert(one) : one !== 'feed',
  );
  const bind = bindTo(draft, change);
  const editing = { draft, change, bind };
  // One type's address and secret are of no use to another.
  const changeType = (chosen: string): void =>
    change({
      type: chosen as DestinationType,
      ...((isAlert(type) || isAlert(chosen as DestinationType)) && { url: '', secret: '' }),
    });

  const save = async (): Promise<void> => {
    const body = definitionOf(draft);
    await (exists ? api('PUT /destinations/:id', { id: body.id, body }) : api('POST /destinations', { body }));
    setExists(true);
    if (forList || (isAlert(type) && wantsTest)) setSaved(true);
    else onClose();
  };
  const preview = isAlert(type) && draft.collection !== '' && (
    <button type="button" onClick={() => setPreviewed(contentOf(draft))}>
      {t('Preview')}
    </button>
  );

  if (isSaved)
    return (
      <Saved id={draft.id.trim()} wantsTest={wantsTest} isElsewhere={Boolean(forList)} onEdit={() => setSaved(false)} />
    );
  return (
    <Form submit={t('Save')} onSubmit={save} actions={preview}>
      <div class="grid">
        <Input label={t('Id')} required disabled={exists} {...bind('id')} />
        <Select label={t('Send to')} choices={labelled(types)} value={type} onChange={changeType} />
      </div>
      <ReceiverFields {...editing} />
      {!forList && (
        <div class="grid">
          <Select
            label={t('What to send')}
            required
            choices={[['', '—'], ...labelled(serverConfig.followed)]}
            {...bind('collection')}
          />
          <Select label={t('From')} choices={[['', t('Every source')], ...sourceChoices(items)]} {...bind('source')} />
        </div>
      )}
      <SelectionFields {...editing} />
      {isPriced(draft.collection) && (
        <div class="grid">
          <CurrencyField {...editing} />
          <BestField {...editing} />
        </div>
      )}
      <MoreFields {...editing} />
      <p class="muted">{whatFollows(type, exists)}</p>
      {isAlert(type) && previewed && <ExampleOf content={previewed} />}
      {isAlert(type) && <Checkbox label={t('Send a test message')} checked={wantsTest} onChange={setWantsTest} />}
    </Form>
  );
}

interface SavedProps {
  id: string;
  wantsTest: boolean;
  /** The form was not opened from the list of destinations. */
  isElsewhere: boolean;
  onEdit(): void;
}

function Saved({ id, wantsTest, isElsewhere, onEdit }: SavedProps): JSX.Element {
  const edit = useRef<HTMLButtonElement>(null);
  // The button that had the focus has gone with the form.
  useLayoutEffect(() => edit.current?.focus(), []);
  return (
    <div class="stack">
      <p role="status">{t('Saved as {0}.', id)}</p>
      {wantsTest && <TestMessage id={id} />}
      <div class="row">
        <button ref={edit} type="button" onClick={onEdit}>
          {t('Edit')}
        </button>
        {isElsewhere && <a href={linkTo('destinations')}>{t('See all destinations')}</a>}
      </div>
    </div>
  );
}

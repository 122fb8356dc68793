import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { filterText } from '../browse/filters.tsx';
import { label, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { serverConfig } from '../lib/config.ts';
import type { DestinationInfo } from '../lib/types.ts';
import { useSourceNames } from '../lib/use-sources.ts';
import { isPriced } from '../money/currency.ts';
import { Form } from '../ui/dialog.tsx';
import { type Bound, type Editing, useDraft } from '../ui/draft.ts';
import { Checkbox, Input, linesOf, Select, toggled } from '../ui/fields.tsx';

import { type Destination, type Draft, definitionOf, draftOf } from './draft.ts';
import { UnsavedFeedPreview } from './feed-preview.tsx';
import { JustPublished } from './feed-status.tsx';
import { BestField, CurrencyField, MoreFields, SelectionFields } from './fields.tsx';
import { MarkupFields } from './markup-fields.tsx';

/** Naming this column lets a feed show a cover whose address may tell who the seller is. */
const PICTURES = 'image_url';

type Format = NonNullable<Destination['format']>;

export function formatsFor(collection: string): Format[] {
  return serverConfig.formatsOf[collection] ?? [];
}

export function formatName(format: string): string {
  return label(`${format}_feed`);
}

function isMarketplace({ format }: Draft): boolean {
  return serverConfig.feedFormats[format as Format].isMarketplace;
}

/** A table has exactly the columns that are named, while the other formats only add them. */
function isTable(format: string): boolean {
  return format === 'csv' || format === 'jsonl';
}

function ShopFields({ draft, bind }: Editing<Draft>): JSX.Element {
  const required = isMarketplace(draft);
  const hint = t('Links to releases begin with this address.');
  return (
    <div class="grid wide">
      <Input label={t('Shop’s name')} required={required} {...bind('shop_name')} />
      <Input
        label={t('Shop’s site')}
        type="url"
        required={required}
        placeholder="https://"
        hint={draft.collection === 'documents' ? undefined : hint}
        {...bind('shop_url')}
      />
      {draft.format === 'yml' && <Input label={t('Company’s legal name')} {...bind('shop_company')} />}
    </div>
  );
}

function SellersPictures({ value, onChange }: Bound<string>): JSX.Element {
  const columns = linesOf(value.replaceAll(',', '\n'));

  return (
    <Checkbox
      label={t('Use all covers from the sellers’ lists, although their links may tell who the seller is')}
      checked={columns.includes(PICTURES)}
      onChange={() => onChange(toggled(columns, PICTURES).join(', '))}
    />
  );
}

interface FeedFormProps {
  /** The one to edit. */
  destination?: Destination;
  /** For a new one: the selection of a list in Browse, and a guess at the rest. */
  forList?: Partial<Destination>;
  onClose(): void;
}

export function FeedForm({ destination, forList, onClose }: FeedFormProps): JSX.Element {
  const editing = useDraft(draftOf({ ...destination, ...forList }));
  const [added, setAdded] = useState<DestinationInfo>();
  const { draft, change, bind } = editing;
  const sourceName = useSourceNames();
  const { collection, currency } = draft;
  const isOffers = collection === 'offers';
  const definition = definitionOf(draft);
  // The tick for covers would leave a table with covers alone.
  const changeFormat = (format: string): void =>
    change({ format, ...(draft.columns === PICTURES && isTable(format) && { columns: '' }) });
  const save = async (): Promise<void> => {
    if (destination) return api('PUT /destinations/:id', { id: destination.id, body: definition }).then(onClose);
    setAdded(await api('POST /destinations', { body: definition }));
  };
  const rows = [
    label(collection),
    sourceName(draft.source),
    draft.text,
    ...linesOf(draft.filters).map((filter) => filterText(filter, currency)),
  ];
  const lacksShop = isMarketplace(draft) && !(definition.shop?.name && URL.canParse(draft.shop_url));

  if (added) return <JustPublished added={added} />;
  return (
    <Form submit={t(destination ? 'Save' : 'Publish')} onSubmit={save}>
      <p class="muted">{rows.filter(Boolean).join(' · ')}</p>
      <Select
        label={label('format')}
        choices={formatsFor(collection).map((format) => [format, formatName(format)])}
        value={draft.format}
        onChange={changeFormat}
      />
      {isMarketplace(draft) || isOffers || collection === 'items' ? (
        <ShopFields {...editing} />
      ) : (
        draft.format === 'rss' && <Input label={t('The feed’s title')} {...bind('shop_name')} />
      )}
      {isPriced(collection) && (
        <div class="grid with-hints">
          <CurrencyField {...editing} />
          <MarkupFields collection={collection} {...bind('compute')} />
        </div>
      )}
      <BestField {...editing} />
      {isOffers && !isTable(draft.format) && <SellersPictures {...bind('columns')} />}
      <MoreFields {...editing}>
        <Input label={t('Id')} required disabled={Boolean(destination)} {...bind('id')} />
        <SelectionFields {...editing} />
      </MoreFields>
      {lacksShop ? (
        <p class="muted">{t('Give the shop’s name and site to see the first items.')}</p>
      ) : (
        <UnsavedFeedPreview definition={definition} />
      )}
    </Form>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { problemOf } from '../../portable.ts';
import { textsIn } from '../browse/place.ts';
import { formatPrice, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { usePaged } from '../lib/hooks.ts';
import type { ItemOf, Tidied } from '../lib/types.ts';
import { Checkbox, Input, toggled } from '../ui/fields.tsx';
import { List } from '../ui/states.tsx';
import { ChangeDialog, type NameDialogProps } from './change-dialog.tsx';
import { NameChips } from './name-chips.tsx';
import { idsOf } from './name-requests.ts';
import { type Picked, useSuggestions } from './picker.tsx';
import { UsageCard } from './usage.tsx';

function offerText(offer: ItemOf<'GET /names/:id/offers'>): string {
  const { artist, title, format, condition, label, catalog_number, barcode, seller, price, currency } = offer;
  const release = [artist, title].filter(Boolean).join(' – ');
  const cost = price !== null && formatPrice(price, currency);
  return [release, format, condition, label, catalog_number, barcode, seller, cost].filter(Boolean).join(' · ');
}

/** The stored rows that have the name which the server refused. */
function namesakesIn(error: unknown): Picked[] {
  const { notice } = problemOf(error);
  if (notice?.key !== 'split_name_is_stored') return [];
  return textsIn(notice.params?.ids).map((id) => ({ id, name: String(notice.params?.name) }));
}

/** Parts offers into a new row, or moves them to a stored one. */
export function SplitDialog({ row, onClose }: NameDialogProps): JSX.Element {
  const offers = usePaged('GET /names/:id/offers', { id: row.id });
  const [offer_ids, setOfferIds] = useState<string[]>([]);
  const [name, setName] = useState('');
  const [into, setInto] = useState<Picked>();
  const [namesakes, setNamesakes] = useState<Picked[]>([]);
  const [isAnother, setAnother] = useState(false);
  const found = useSuggestions(row.kind, name);
  const offered = [...namesakes.map((one) => ({ ...one, synonyms: [] })), ...(found.data ?? [])].filter(
    ({ id }, index, all) => id !== row.id && all.findIndex((other) => other.id === id) === index,
  );
  const rename = (text: string): void => {
    setName(text);
    setInto(undefined);
    setNamesakes([]);
    setAnother(false);
  };
  const send = (): Promise<Tidied> => {
    const asNew = { name: name.trim() || undefined, despite: isAnother ? idsOf(namesakes) : undefined };
    const body = { offer_ids, ...(into ? { into: into.id } : asNew) };
    return api('POST /names/:id/split', { id: row.id, body }).catch((error) => {
      const stored = namesakesIn(error);
      if (stored.length > 0) setNamesakes(stored);
      throw error;
    });
  };
  return (
    <ChangeDialog
      title={t('Split “{0}”', row.name)}
      submit={t(into ? 'Move the offers' : 'Split')}
      outcome={
        into
          ? t('Offers moved to “{0}”: {1}', into.name, offer_ids.length)
          : t('Offers parted from “{0}”: {1}', row.name, offer_ids.length)
      }
      send={offer_ids.length > 0 ? send : undefined}
      onClose={onClose}
    >
      <p>{t('Tick the offers that do not belong here.')}</p>
      <List paged={offers} empty={<p class="muted">{t('It has no offers.')}</p>}>
        {offers.items.map((offer) => (
          <Checkbox
            key={offer.id}
            label={offerText(offer)}
            checked={offer_ids.includes(offer.id)}
            onChange={() => setOfferIds(toggled(offer_ids, offer.id))}
          />
        ))}
      </List>
      <Input
        label={t('Name for them')}
        hint={t('By default, what those offers call it')}
        value={name}
        onChange={rename}
      />
      {offered.length > 0 && (
        <div class="row" aria-busy={found.stale}>
          <span class="muted">{t('Or move them to:')}</span>
          <NameChips
            offered={offered}
            chosen={into}
            onChoose={(one) => setInto(one.id === into?.id ? undefined : one)}
          />
        </div>
      )}
      {into && <UsageCard key={into.id} id={into.id} name={into.name} heading={t('Gets the offers')} />}
      {!into && namesakes[0] && (
        <Checkbox label={t('This is another “{0}”', namesakes[0].name)} checked={isAnother} onChange={setAnother} />
      )}
    </ChangeDialog>
  );
}

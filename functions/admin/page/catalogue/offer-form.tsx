import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatPrice, label, t } from '../i18n/index.ts';
import { announceChange, api } from '../lib/api.ts';
import { serverConfig } from '../lib/config.ts';
import type { AnswerOf, BodyOf, OfferDetail, ServerConfig } from '../lib/types.ts';
import { valueText } from '../ui/data.tsx';
import { ConfirmButton, Form } from '../ui/dialog.tsx';
import { useDraft } from '../ui/draft.ts';
import { Input } from '../ui/fields.tsx';
import { DuplicateNote, describeDuplicate, useDuplicates } from './duplicates.tsx';
import { priceText, readPrice } from './price-field.ts';

type Draft = Record<ServerConfig['offerFields'][number] | 'image_url', string>;
type Values = BodyOf<'POST /offers/duplicates'>;

function draftOf(offer: OfferDetail | undefined): Draft {
  const texts = Object.fromEntries(serverConfig.offerFields.map((key) => [key, valueText(offer?.[key])])) as Draft;
  return {
    ...texts,
    image_url: offer?.image_url ?? '',
    price: priceText(offer?.price),
    quantity: offer ? texts.quantity : '1',
  };
}

function namesOf({
  price: _price,
  currency: _currency,
  quantity: _quantity,
  image_url: _cover,
  styles,
  ...texts
}: Draft): Values {
  return { ...texts, styles: styles.split(',') };
}

function valuesOf(draft: Draft): Values {
  const { price } = readPrice(draft.price);
  const quantity = draft.quantity.trim() ? Number(draft.quantity) : null;
  const image_url = draft.image_url.trim() || null;
  return {
    ...namesOf(draft),
    image_url,
    price: price?.amount ?? null,
    currency: price?.currency ?? draft.currency,
    quantity,
  };
}

function linesOf(found: AnswerOf<'POST /offers/duplicates'> | undefined): string[] {
  const { offers = [], names = [] } = found ?? {};
  return [
    ...offers.map((other) => t('This seller already offers it at {0}', formatPrice(other.price, other.currency))),
    ...names.flatMap(({ subject, duplicates }) =>
      duplicates.map((duplicate) => `${subject} ≈ ${describeDuplicate(duplicate)}`),
    ),
  ];
}

/** `onSaved` is also called when a typed-in offer has been deleted. */
export function OfferForm({ offer, onSaved }: { offer: OfferDetail | undefined; onSaved(): void }): JSX.Element {
  const [opened] = useState(draftOf(offer));
  const { draft, bind } = useDraft(opened);
  const check = useDuplicates(draft.title.trim() && draft.seller.trim() ? namesOf(draft) : undefined, (body) =>
    api('POST /offers/duplicates', { query: { except: offer?.id }, body }),
  );
  const lines = linesOf(check.found);
  const isWhole = /^\d{0,9}$/.test(draft.quantity.trim()) || draft.quantity === opened.quantity;
  const attributes: Record<string, object> = {
    title: { required: true },
    seller: { required: true },
    price: { inputMode: 'decimal', fault: readPrice(draft.price).fault },
    quantity: { inputMode: 'numeric', fault: isWhole ? undefined : t('Write a whole number below a billion.') },
  };

  const finish = async (request: Promise<unknown>): Promise<void> => {
    await check.guard(request);
    announceChange();
    onSaved();
  };
  const despite = check.found?.offers.map(({ id }) => id) ?? [];
  const save = (): Promise<void> =>
    finish(
      offer
        ? api('PUT /offers/:id', { id: offer.id, body: { ...valuesOf(draft), was: valuesOf(opened), despite } })
        : api('POST /offers', { body: { ...valuesOf(draft), despite } }),
    );
  const remove = offer && !offer.source_id && (
    <ConfirmButton
      text={t('Delete this offer')}
      onConfirm={() => finish(api('DELETE /offers/:id', { id: offer.id }))}
    />
  );
  return (
    <Form submit={t(lines.length > 0 ? 'Save anyway' : 'Save')} onSubmit={save} actions={remove}>
      <div class="grid">
        {serverConfig.offerFields.map((key) => (
          <Input key={key} label={label(key)} {...attributes[key]} {...bind(key)} />
        ))}
      </div>
      <Input label={t('Link to the cover')} type="url" placeholder="https://" {...bind('image_url')} />
      {offer?.source_id && (
        <p class="muted">{t('Your change to a field stands until the seller changes that same field.')}</p>
      )}
      <DuplicateNote lines={lines} />
    </Form>
  );
}

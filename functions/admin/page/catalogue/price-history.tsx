import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatTime, label, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import type { PastPrice } from '../lib/types.ts';
import { Table } from '../ui/data.tsx';
import { ConfirmButton, Dialog, Form } from '../ui/dialog.tsx';
import { dayOf, Input, startOfDay } from '../ui/fields.tsx';
import { priceText, readPrice } from './price-field.ts';

function PastPriceForm({ offerId, past, onDone }: { offerId: string; past?: PastPrice; onDone(): void }): JSX.Element {
  const [day, setDay] = useState(past ? dayOf(past.at) : '');
  const [text, setText] = useState(priceText(past?.price));
  const { price, fault } = readPrice(text);
  const save = async (): Promise<void> => {
    // From local midnight, so that today is never in the future and the day shows as it was typed.
    const at = past && day === dayOf(past.at) ? past.at : startOfDay(day);
    if (!price || !at) return;
    const body = { at, price: price.amount, currency: price.currency };
    await (past
      ? api('PUT /history/:id', { id: past.id, body })
      : api('POST /offers/:id/history', { id: offerId, body }));
    setText('');
    onDone();
  };
  const remove = past && (
    <ConfirmButton
      text={t('Delete this price')}
      onConfirm={() => api('DELETE /history/:id', { id: past.id }).then(onDone)}
    />
  );
  return (
    <Form submit={t(past ? 'Save' : 'Add')} onSubmit={save} actions={remove}>
      <div class="grid">
        <Input
          label={label('date')}
          type="date"
          min="1900-01-01"
          max={dayOf(Date.now())}
          required
          value={day}
          onChange={setDay}
        />
        <Input label={label('price')} inputMode="decimal" required fault={fault} value={text} onChange={setText} />
      </div>
    </Form>
  );
}

/** An offer's prices, the latest first. Each can be corrected or deleted, and a past one added. */
export function PriceHistory({
  offer,
  onChanged,
}: {
  offer: { id: string; history: PastPrice[] };
  onChanged(): void;
}): JSX.Element {
  const [open, setOpen] = useState<PastPrice>();
  const corrected = (): void => {
    setOpen(undefined);
    onChanged();
  };
  return (
    <>
      <Table
        name={t('Price history')}
        rows={offer.history.map((row) => ({ ...row, date: formatTime(row.at) })).reverse()}
        columns={['date', 'price', 'quantity']}
        cell={(row, column) =>
          column === 'date' ? (
            <button type="button" class="link" onClick={() => setOpen(row)}>
              {row.date}
            </button>
          ) : undefined
        }
      />
      <details>
        <summary>{t('Add a past price')}</summary>
        <PastPriceForm offerId={offer.id} onDone={onChanged} />
      </details>
      {open && (
        <Dialog title={t('Correct a price')} onClose={() => setOpen(undefined)}>
          <PastPriceForm offerId={offer.id} past={open} onDone={corrected} />
        </Dialog>
      )}
    </>
  );
}

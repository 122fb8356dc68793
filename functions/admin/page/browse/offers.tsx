import type { ComponentChildren, JSX } from 'preact';
import { OfferForm } from '../catalogue/offer-form.tsx';
import { label, t } from '../i18n/index.ts';
import { Price } from '../money/price.tsx';
import { fieldText, Table } from '../ui/data.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { SearchList } from './list.tsx';
import { OfferDialog } from './offer.tsx';
import { type Answer, linkToRow, type Row } from './place.ts';
import { linkedNames, Picture, SiteLink } from './rows.tsx';

/** What Sluice has read from a seller's words is shown in their place. */
const READ_FROM: Record<string, string> = { format: 'medium', condition: 'grade' };

export function readText(row: Row, column: string): string {
  return fieldText(row, READ_FROM[column] ?? column) || fieldText(row, column);
}

/** A price opens its offer, and each name its own page. */
export function OfferTable({
  found: { items, shape },
  columns = ['cover', ...shape.columns],
}: {
  found: Answer;
  columns?: string[];
}): JSX.Element {
  const cell = (row: Row, column: string): ComponentChildren => {
    if (column === 'price') return <Price row={row} around={(amount) => <a href={linkToRow(row)}>{amount}</a>} />;
    if (column === 'cover') return row.image_url ? <Picture url={String(row.image_url)} isOrnament /> : undefined;
    if (row[READ_FROM[column] ?? '']) return <span title={fieldText(row, column)}>{readText(row, column)}</span>;
    if (column === 'quantity' && !row.available) return <span class="tag">{t('Out of stock')}</span>;
    if (column === 'url' && row.url) return <SiteLink url={row.url} />;
    if (column === 'title' && !row.item_id) return <a href={linkToRow(row)}>{fieldText(row, column)}</a>;
    return linkedNames(row, shape, column);
  };
  return <Table name={label('offers')} rows={items} columns={columns} cell={cell} isDimmed={(row) => !row.available} />;
}

function AddOffer(): JSX.Element {
  return (
    <DialogButton text={t('Add')} title={t('New offer')} isPrimary>
      {(close) => <OfferForm offer={undefined} onSaved={close} />}
    </DialogButton>
  );
}

export function Offers({ within }: { within?: string }): JSX.Element {
  return (
    <>
      <SearchList list="offers" within={within} actions={!within && <AddOffer />}>
        {(found) => <OfferTable found={found} />}
      </SearchList>
      <OfferDialog />
    </>
  );
}

import type { JSX } from 'preact';
import { OfferForm } from '../catalogue/offer-form.tsx';
import { PriceHistory } from '../catalogue/price-history.tsx';
import { OfferQuestions } from '../catalogue/waiting.tsx';
import { t } from '../i18n/index.ts';
import { useApi } from '../lib/hooks.ts';
import { closeOpened } from '../lib/route.ts';
import { asListed, currencyFor } from '../money/currency.ts';
import { Await } from '../ui/states.tsx';
import { linkToPage, type Row } from './place.ts';
import { PriceChart } from './price-chart.tsx';
import { extraFields, Facts, RowDialog } from './rows.tsx';

const FACTS = [
  'seller',
  'price',
  'available',
  'quantity',
  'medium',
  'grade',
  'format',
  'condition',
  'label',
  'styles',
  'barcode',
  'catalog_number',
  'url',
  'image_url',
];

/** In the seller's own words. Its forms hold the seller's own price, whatever currency it is shown in. */
function Offer({ row }: { row: Row }): JSX.Element {
  const query = { currency: currencyFor('offers') };
  const detail = useApi('GET /offers/:id', { id: row._id, query });
  return (
    <>
      <OfferQuestions offerId={row._id} />
      <Facts row={row} fields={[...FACTS, ...extraFields([row])]} />
      {typeof row.item_id === 'string' && (
        <a href={linkToPage('items', row.item_id)}>{t('All offers of this release')}</a>
      )}
      <Await loaded={detail}>
        {(offer) => (
          <>
            <h3>{t('Price history')}</h3>
            <PriceChart history={offer.history} />
            <PriceHistory offer={{ ...offer, history: offer.history.map(asListed) }} onChanged={detail.reload} />
            <details>
              <summary>{t('Edit')}</summary>
              <OfferForm offer={asListed(offer)} onSaved={() => closeOpened('row')} />
            </details>
          </>
        )}
      </Await>
    </>
  );
}

export function OfferDialog(): JSX.Element {
  return <RowDialog list="offers">{(row) => <Offer row={row} />}</RowDialog>;
}

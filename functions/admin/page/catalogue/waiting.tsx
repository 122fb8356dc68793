import type { ComponentChildren, JSX } from 'preact';
import { label, t } from '../i18n/index.ts';
import { useApi, useEvent } from '../lib/hooks.ts';
import { linkTo, linkWith } from '../lib/route.ts';
import type { ItemOf } from '../lib/types.ts';
import { currencyFor } from '../money/currency.ts';
import { Price } from '../money/price.tsx';
import { nameList, Table } from '../ui/data.tsx';
import { ProblemNote } from '../ui/states.tsx';

const COLUMNS = ['seller', 'price', 'quantity', 'artist', 'title', 'format', 'condition', 'barcode', 'review_id'];

function ReviewLink({ id }: { id: string }): JSX.Element {
  return <a href={linkTo('review', { id })}>{t('Decide in Review')}</a>;
}

function cell(offer: ItemOf<'GET /items/:id/waiting'>, column: string): ComponentChildren {
  const { id, review_id, available } = offer;
  if (column === 'review_id') return <ReviewLink id={review_id} />;
  if (column === 'quantity' && !available) return <span class="tag">{t('Out of stock')}</span>;
  if (column !== 'price') return undefined;
  return <Price row={{ ...offer }} around={(amount) => <a href={linkWith({ row: id })}>{amount}</a>} />;
}

/** On a release's page: the offers that a pending review may yet link to it. The cheapest may be among them. */
export function WaitingOffers({ releaseId }: { releaseId: string }): JSX.Element {
  const query = { currency: currencyFor('offers') };
  const waiting = useApi('GET /items/:id/waiting', { id: releaseId, query });
  useEvent('sluice:changed', waiting.reload);
  const offers = (!waiting.stale && waiting.data?.items) || [];
  if (offers.length === 0) return <ProblemNote problem={waiting.problem} />;
  const title = t('Offers that may be of this release, and wait in review: {0}', offers.length);
  return (
    <section class="stack tight">
      <h3 class="notice warn">{title}</h3>
      <Table name={title} rows={offers} columns={COLUMNS} cell={cell} isDimmed={({ available }) => !available} />
    </section>
  );
}

/** In an offer's dialog: which of its names wait in review. */
export function OfferQuestions({ offerId }: { offerId: string }): JSX.Element {
  const questions = useApi('GET /offers/:id/reviews', { id: offerId });
  return (
    <>
      <ProblemNote problem={questions.problem} />
      {questions.data?.items.map(({ id, model_type, subject, duplicates }) => (
        <p key={id} class="notice warn">
          <strong>{t('This offer waits in review')}</strong>
          {`${label(model_type)}: ${subject} ≈ ${nameList(duplicates.map(({ name }) => name))}`} <ReviewLink id={id} />
        </p>
      ))}
    </>
  );
}

import type { ComponentChildren, JSX } from 'preact';
import { NameActions } from '../catalogue/name-actions.tsx';
import type { NameDraft } from '../catalogue/name-requests.ts';
import type { Picked } from '../catalogue/picker.tsx';
import { WaitingOffers } from '../catalogue/waiting.tsx';
import { label, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { serverConfig } from '../lib/config.ts';
import { useLoad } from '../lib/hooks.ts';
import type { EntityKind } from '../lib/types.ts';
import { hasPrice } from '../money/price.tsx';
import { fieldText, nameList } from '../ui/data.tsx';
import { Await } from '../ui/states.tsx';
import { SearchList } from './list.tsx';
import { Items, LowestPrice, NameButton, Stock } from './names.tsx';
import { OfferDialog } from './offer.tsx';
import { Offers, OfferTable, readText } from './offers.tsx';
import { askedOf, type Row, textsIn } from './place.ts';
import { PriceChart } from './price-chart.tsx';
import { extraFields, linkedNames, Picture, useRow } from './rows.tsx';

const OFFER_COLUMNS = ['seller', 'price', 'quantity', 'format', 'condition', 'label', 'catalog_number', 'barcode'];

/** What a name's page lists, and by which link. */
const LISTED_UNDER = {
  artist: { title: 'items', Listing: Items, field: 'artist_ids' },
  style: { title: 'items', Listing: Items, field: 'style_ids' },
  label: { title: 'offers', Listing: Offers, field: 'label_id' },
  seller: { title: 'offers', Listing: Offers, field: 'seller_id' },
} satisfies Record<EntityKind, object>;

function kindOf(row: Row): EntityKind | undefined {
  return serverConfig.entityKinds.find((kind) => kind === row.kind);
}

function draftOf(row: Row): NameDraft {
  const { names = {} } = row;
  const picked = (ids: unknown): Picked[] =>
    textsIn(ids).flatMap((id) => (names[id] === undefined ? [] : { id, name: names[id] }));
  const article = Object.entries(row.article ?? {}).filter(([, text]) => typeof text === 'string');
  return {
    id: row.id,
    kind: kindOf(row) ?? 'item',
    name: String(row.kind ? row.name : row.title),
    synonyms: textsIn(row.synonyms),
    article: Object.fromEntries(article),
    artists: picked(row.artist_ids),
    styles: picked(row.style_ids),
  };
}

function Heading({
  draft,
  above,
  children,
}: {
  draft: NameDraft;
  above: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  const { id, kind, name = '', synonyms = [], article } = draft;
  return (
    <header class="card stack tight subject">
      <div class="row spread">
        <div>
          <p class="muted">{above}</p>
          <h2>{name}</h2>
        </div>
        <div class="row">
          <NameButton draft={draft} text={t('Edit')} />
          {id && <NameActions row={{ id, kind, name }} />}
        </div>
      </div>
      {article?.image_url && (
        <span class="pictures">
          <Picture url={article.image_url} isOrnament />
        </span>
      )}
      {children}
      {synonyms.length > 0 && <p class="muted">{`${label('synonyms')}: ${nameList(synonyms)}`}</p>}
      {article?.text && <p class="reading">{article.text}</p>}
    </header>
  );
}

function ReleasePrices({ id, offers }: { id: string; offers: Row[] }): JSX.Element {
  const { currency, best } = askedOf('offers');
  const query = { currency };
  const history = useLoad(() => api('GET /items/:id/history', { id, query }), [id, query, offers]);
  const nameOf = (offer: Row): string =>
    [
      offer.names?.[String(offer.seller_id)] ?? offer.seller,
      ...['format', 'condition'].map((column) => readText(offer, column)),
    ]
      .filter(Boolean)
      .join(', ');
  const names = new Map(offers.map((offer) => [offer._id, nameOf(offer)]));
  return (
    <section class="card">
      <h3>{t('Price history')}</h3>
      <Await loaded={history}>
        {({ items }) => (
          <PriceChart history={items.filter(({ offer_id }) => !best || names.has(offer_id))} names={names} />
        )}
      </Await>
    </section>
  );
}

export function ReleasePage({ id }: { id: string }): JSX.Element {
  return (
    <Await loaded={useRow('items', id)}>
      {({ row, shape }) => (
        <>
          <Heading draft={draftOf(row)} above={linkedNames(row, shape, 'artist') ?? label('item')}>
            <p class="muted">{linkedNames(row, shape, 'styles')}</p>
            <div class="row">
              <Stock row={row} /> {hasPrice(row) && <LowestPrice row={row} />}
            </div>
          </Heading>
          <WaitingOffers releaseId={id} />
          <h3>{t('Offers: in stock first, then the cheapest')}</h3>
          <SearchList list="offers" within={`item_id=${id}`} fixedOrder="-available,price">
            {(found) => (
              <>
                <OfferTable found={found} columns={['cover', ...OFFER_COLUMNS, ...extraFields(found.items), 'url']} />
                <ReleasePrices id={id} offers={found.items} />
              </>
            )}
          </SearchList>
          <OfferDialog />
        </>
      )}
    </Await>
  );
}

export function EntityPage({ id }: { id: string }): JSX.Element {
  return (
    <Await loaded={useRow('entities', id)}>
      {({ row }) => {
        const { title, Listing, field } = LISTED_UNDER[kindOf(row) ?? 'artist'];
        return (
          <>
            <Heading draft={draftOf(row)} above={fieldText(row, 'kind')} />
            <h3>{label(title)}</h3>
            <Listing within={`${field}=${id}`} />
          </>
        );
      }}
    </Await>
  );
}

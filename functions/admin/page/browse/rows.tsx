import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isWebAddress, shownLinks, titleOf, unique } from '../../portable.ts';
import { label } from '../i18n/index.ts';
import { type Loaded, useApi, useEvent } from '../lib/hooks.ts';
import { closeOpened, currentRoute } from '../lib/route.ts';
import type { AnswerOf } from '../lib/types.ts';
import { currencyFor } from '../money/currency.ts';
import { hasPrice, Price } from '../money/price.tsx';
import { SourceName } from '../sources/source-name.tsx';
import type { Fact } from '../ui/data.tsx';
import { FactList, fieldText, Link } from '../ui/data.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Await } from '../ui/states.tsx';
import { linkToPage, type Row, type Shape, textsIn } from './place.ts';

const BOOKKEEPING = [
  '_id',
  '_matches',
  'names',
  'review_ids',
  'last_listed',
  'extra_fields',
  'history_edited_at',
  'hash',
  'hashes',
];

const SHOWN_WITH_PRICE = ['currency', 'listed_price', 'listed_currency'];

export function useRow(list: string, id: string): Loaded<AnswerOf<'GET /search/rows/:id'>> {
  const query = { in: list, currency: currencyFor(list) };
  const loaded = useApi('GET /search/rows/:id', { id, query });
  useEvent('sluice:changed', loaded.reload);
  return loaded;
}

/** The fields of a row that mean something to a person. */
export function fieldsIn(row: Row, { links }: Shape): string[] {
  const hidden = [...BOOKKEEPING, ...links.map(({ field }) => field), ...(row.id === row._id ? ['id'] : [])];
  return Object.keys(row).filter((field) => !hidden.includes(field));
}

/** What else the rows' sources were told to keep. */
export function extraFields(rows: Row[]): string[] {
  return unique(rows.flatMap((row) => textsIn(row.extra_fields)));
}

/** A column's stored names, each leading to its page. Undefined where it shows the row's own text. */
export function linkedNames(row: Row, { links }: Shape, column: string): ComponentChildren {
  const names = shownLinks(row, row.names ?? {}, links, column);
  const list = links.find(({ as }) => as === column)?.to;
  if (!list || names.length === 0) return undefined;
  return names.map(([id, name], index) => [
    index > 0 && ', ',
    <a key={id} href={linkToPage(list, id)}>
      {name}
    </a>,
  ]);
}

export function SiteLink({ url }: { url: unknown }): JSX.Element {
  return <Link url={url}>{typeof url === 'string' && isWebAddress(url) ? new URL(url).host : String(url ?? '')}</Link>;
}

/** The shop is not told which page asked. A picture that cannot be shown is a link, unless it is only an ornament. */
export function Picture({ url, isOrnament }: { url: string; isOrnament?: boolean }): JSX.Element | null {
  const [broken, setBroken] = useState<string>();
  if (broken === url || !url.startsWith('https://')) return isOrnament ? null : <SiteLink url={url} />;
  return (
    <Link url={url}>
      <img src={url} alt={label('image')} loading="lazy" referrerpolicy="no-referrer" onError={() => setBroken(url)} />
    </Link>
  );
}

function factOf(row: Row, field: string): ComponentChildren {
  if (field === 'url') return <SiteLink url={row.url} />;
  if (field === 'source_id') return <SourceName id={String(row.source_id)} />;
  if (field === 'price' && hasPrice(row)) return <Price row={row} />;
  if (!['image', 'images', 'image_url'].includes(field)) return fieldText(row, field);
  return (
    <span class="row pictures">
      {textsIn(row[field]).map((url) => (
        <Picture key={url} url={url} />
      ))}
    </span>
  );
}

export function Facts({ row, fields }: { row: Row; fields: string[] }): JSX.Element {
  const isWorthShowing = (field: string): boolean =>
    (fieldText(row, field) !== '' || (field === 'price' && hasPrice(row))) &&
    !(SHOWN_WITH_PRICE.includes(field) && hasPrice(row)) &&
    !(field === 'image' && textsIn(row.images).includes(String(row.image)));
  const facts = fields.filter(isWorthShowing).map((field): Fact => [label(field), factOf(row, field)]);
  return <FactList layout="grid record" facts={facts} />;
}

interface RowDialogProps {
  list: string;
  children(row: Row, shape: Shape): ComponentChildren;
}

function OpenRow({ list, id, children }: RowDialogProps & { id: string }): JSX.Element {
  const loaded = useRow(list, id);
  return (
    <Dialog
      title={(loaded.data && titleOf(loaded.data.row)) || label(list)}
      inAddress
      onClose={() => closeOpened('row')}
    >
      <Await loaded={loaded}>{({ row, shape }) => children(row, shape)}</Await>
    </Dialog>
  );
}

/** The row that the address says is open. */
export function RowDialog(props: RowDialogProps): JSX.Element | null {
  const id = currentRoute().query.get('row');
  return id ? <OpenRow key={id} id={id} {...props} /> : null;
}

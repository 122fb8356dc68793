import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { LookalikesButton } from '../catalogue/lookalikes.tsx';
import { NameForm } from '../catalogue/name-form.tsx';
import type { NameDraft } from '../catalogue/name-requests.ts';
import { label, t } from '../i18n/index.ts';
import { serverConfig } from '../lib/config.ts';
import { currentRoute } from '../lib/route.ts';
import { hasPrice, Price } from '../money/price.tsx';
import { fieldText, Table, Tag } from '../ui/data.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Select } from '../ui/fields.tsx';
import { SearchList } from './list.tsx';
import { type Answer, linkToPage, type Row } from './place.ts';
import { linkedNames } from './rows.tsx';

export function NameButton({ draft, text }: { draft: NameDraft; text: string }): JSX.Element {
  return (
    <DialogButton text={text} title={label(draft.kind)} isPrimary={!draft.id}>
      {(close) => <NameForm initial={draft} onClose={close} />}
    </DialogButton>
  );
}

export function Stock({ row }: { row: Row }): JSX.Element {
  return row.available ? <Tag name="available" /> : <span class="tag">{t('Out of stock')}</span>;
}

export function LowestPrice({ row }: { row: Row }): JSX.Element {
  return <Price row={row} around={(amount) => `${t('from')} ${amount}`} />;
}

function NameTable({
  list,
  name,
  found: { items, shape },
}: {
  list: string;
  name: string;
  found: Answer;
}): JSX.Element {
  const cell = (row: Row, column: string): ComponentChildren => {
    if (column === name) return <a href={linkToPage(list, row._id)}>{fieldText(row, name)}</a>;
    if (column === 'available') return <Stock row={row} />;
    if (column === 'price' && hasPrice(row)) return <LowestPrice row={row} />;
    return linkedNames(row, shape, column);
  };
  return <Table name={label(list)} rows={items} columns={shape.columns} cell={cell} />;
}

/** A new name is of the kind that the list is narrowed to. */
export function Entities(): JSX.Element {
  const filters = currentRoute().query.getAll('filter');
  const [chosen, setChosen] = useState<string>();
  const kind =
    serverConfig.entityKinds.find((one) => (chosen ? one === chosen : filters.includes(`kind=${one}`))) ?? 'artist';
  const add = (
    <>
      <Select
        label={t('What to add')}
        value={kind}
        choices={serverConfig.entityKinds.map((one) => [one, label(one)])}
        onChange={setChosen}
      />
      <NameButton draft={{ kind }} text={t('Add')} />
      <LookalikesButton kind={kind} />
    </>
  );
  return (
    <SearchList list="entities" actions={add}>
      {(found) => <NameTable list="entities" name="name" found={found} />}
    </SearchList>
  );
}

export function Items({ within }: { within?: string }): JSX.Element {
  return (
    <SearchList
      list="items"
      within={within}
      actions={
        !within && (
          <>
            <NameButton draft={{ kind: 'item' }} text={t('Add')} />
            <LookalikesButton kind="item" />
          </>
        )
      }
    >
      {(found) => <NameTable list="items" name="title" found={found} />}
    </SearchList>
  );
}

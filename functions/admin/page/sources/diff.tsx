import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { differingKeys, titleOf, unique } from '../../portable.ts';
import { label, language, t } from '../i18n/index.ts';
import { everyItem } from '../lib/api.ts';
import { usePaged } from '../lib/hooks.ts';
import type { ItemOf } from '../lib/types.ts';
import { FactList, fieldText, Table, valueText } from '../ui/data.tsx';
import { List } from '../ui/states.tsx';
import { columnsOf } from './definition.ts';
import { DownloadButton } from './download.tsx';

const KINDS = ['changed', 'added', 'removed'] as const;
type Kind = (typeof KINDS)[number];
type Row = ItemOf<'GET /runs/:id/diff'>;

interface DiffProps {
  of: 'runs' | 'previews';
  id: string;
  counts: Record<Kind, number>;
  target: string | undefined;
  fileName: string;
}

/** A removed row is shown as it was, whatever its removal set in it. */
function shownSide({ change, before, after }: Row): Record<string, unknown> {
  return (change === 'removed' ? before : after) ?? {};
}

function changedFields({ change, before, after }: Row): string[] {
  return change === 'changed' && before && after ? differingKeys(before, after) : [];
}

function change({ before, after }: Row, field: string): JSX.Element {
  const [was, is] = [before, after].map((row) => fieldText(row ?? {}, field) || '—');
  return (
    <>
      <del>{was}</del> → <ins>{is}</ins>
    </>
  );
}

function ChangedRows({ rows }: { rows: Row[] }): JSX.Element {
  return (
    <ul class="row-list" aria-label={label('changed')}>
      {rows.map((row, index) => (
        <li key={index}>
          <span>
            {titleOf(shownSide(row))}{' '}
            <span class="muted">{[row.after?.format, row.after?.condition].filter(Boolean).join(', ')}</span>
          </span>
          <FactList layout="" facts={changedFields(row).map((field) => [label(field), change(row, field)])} />
        </li>
      ))}
    </ul>
  );
}

function RowsOfKind({ of, id, counts, target, kind }: DiffProps & { kind: Kind }): JSX.Element {
  const paged = usePaged(`GET /${of}/:id/diff`, { id, query: { change: kind, limit: '20' } });
  const total = paged.data?.total ?? counts[kind];
  return (
    <List paged={paged} empty={<p class="muted">{t('These rows are no longer on record.')}</p>}>
      {total < counts[kind] && (
        <p class="notice warn">
          {t('Only the first {0} of these {1} rows can be shown or downloaded.', total, counts[kind])}
        </p>
      )}
      {kind === 'changed' ? (
        <ChangedRows rows={paged.items} />
      ) : (
        <Table name={label(kind)} rows={paged.items.map(shownSide)} columns={columnsOf(target)} />
      )}
    </List>
  );
}

function cell(value: unknown): string | number {
  return typeof value === 'number' ? value : valueText(value);
}

/** A line for each row. Beside a column in which something changed stands another with the old values. */
async function spreadsheetOf({ of, id, counts, target }: DiffProps): Promise<unknown[][]> {
  const rows = await everyItem(`GET /${of}/:id/diff`, { id, query: { limit: '1000' } });
  const changed = unique(rows.flatMap(changedFields));
  const fields = unique([...columnsOf(target), ...changed]);
  const header = fields.flatMap((field) =>
    changed.includes(field) ? [t('{0}, before', label(field)), label(field)] : [label(field)],
  );
  const lines = rows.map((row) => {
    const own = changedFields(row);
    const cells = fields.flatMap((field) => {
      const old = own.includes(field) ? cell(row.before?.[field]) : '';
      return [...(changed.includes(field) ? [old] : []), cell(shownSide(row)[field])];
    });
    return [label(row.change), ...cells];
  });
  const all = counts.added + counts.changed + counts.removed;
  const cut =
    rows.length < all
      ? [[t('Only the first {0} of these {1} rows can be shown or downloaded.', rows.length, all)]]
      : [];
  return [[t('Change'), ...header], ...lines, ...cut];
}

/** The changed, new and removed rows of a run or a dry run. */
export function Diff(props: DiffProps): JSX.Element | null {
  const kinds = KINDS.filter((kind) => props.counts[kind] > 0);
  const [chosen, setChosen] = useState<Kind>();
  const shown = chosen ?? kinds[0];
  if (!shown) return null;
  return (
    <section class="stack" aria-label={t('Changes')}>
      <div class="row spread">
        <div class="row">
          {kinds.map((kind) => (
            <button key={kind} type="button" class="chip" aria-pressed={kind === shown} onClick={() => setChosen(kind)}>
              {label(kind)}: {props.counts[kind].toLocaleString(language)}
            </button>
          ))}
        </div>
        <DownloadButton
          text={t('Download the changes')}
          fileName={`${props.fileName}-changes`}
          rows={() => spreadsheetOf(props)}
        />
      </div>
      <RowsOfKind key={shown} {...props} kind={shown} />
    </section>
  );
}

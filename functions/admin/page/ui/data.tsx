import type { ComponentChildren, JSX } from 'preact';
import { isWebAddress } from '../../portable.ts';
import { formatPrice, formatTime, label, language, t } from '../i18n/index.ts';

const TIME_IN_JSON = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;

/** Only an http(s) address becomes a link. Anything else in a feed stays text. */
export function Link({ url, children }: { url: unknown; children: ComponentChildren }): JSX.Element {
  if (typeof url !== 'string' || !isWebAddress(url)) return <span>{children}</span>;
  return (
    <a href={url} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** Not with commas, which names have of their own: "Dylan, Bob". */
export function nameList(names: string[]): string {
  return names.join('; ');
}

export function valueText(value: unknown): string {
  if (Array.isArray(value)) return value.map(valueText).join(', ');
  if (typeof value === 'boolean') return t(value ? 'yes' : 'no');
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');
}

/** A medium is made of parts, as `vinyl-7` and `cd-box` are. A number is a size in inches. */
function mediumText(medium: string, discs: unknown): string {
  const words = medium.split(/-(?!ray)/).map((part) => (Number(part) ? `${part}″` : label(part)));
  return (Number(discs) > 1 ? `${discs}\u00a0×\u00a0` : '') + words.join(', ');
}

export function fieldText(row: object, key: string): string {
  const { [key]: value, currency, discs } = row as Record<string, unknown>;
  if (key === 'price' && typeof value === 'number') return formatPrice(value, currency);
  if (key === 'medium' && typeof value === 'string') return mediumText(value, discs);
  if (key === 'rate' && typeof value === 'number')
    return value.toLocaleString(language, { maximumSignificantDigits: 7 });
  // A rate's day is the same in every time zone.
  if (key === 'date' && typeof value === 'string' && value.endsWith('T00:00:00.000Z'))
    return new Date(value).toLocaleDateString(language, { dateStyle: 'medium', timeZone: 'UTC' });
  if (key === 'kind' && typeof value === 'string') return label(value);
  return typeof value === 'string' && TIME_IN_JSON.test(value) ? formatTime(value) : valueText(value);
}

interface TableProps<Row> {
  name: string;
  rows: Row[];
  /** Those that are empty in every row are left out. */
  columns: string[];
  /** What a cell holds, where that is more than its text. */
  cell?(row: Row, column: string): ComponentChildren;
  isDimmed?(row: Row): boolean;
}

/** On a phone each row folds into a few lines, so that nothing is off the screen. */
export function Table<Row extends object>({ name, rows, columns, cell, isDimmed }: TableProps<Row>): JSX.Element {
  // A price is shown with its currency.
  const shown = columns.filter(
    (column) =>
      !(column === 'currency' && columns.includes('price')) &&
      rows.some((row) => fieldText(row, column) || cell?.(row, column)),
  );
  const align = (column: string): string | undefined =>
    column === 'price' || column === 'quantity' ? 'figure' : undefined;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls sideways must be reachable by keyboard
    <section class="table folding" aria-label={name} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {shown.map((column) => (
              <th key={column} class={align(column)}>
                {label(column)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} class={isDimmed?.(row) ? 'dimmed' : undefined}>
              {shown.map((column) => (
                <td key={column} class={align(column)} data-column={column} data-label={label(column)}>
                  {cell?.(row, column) ?? (fieldText(row, column) || null)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** These are shown only if they are not zero. */
const RARE_COUNTS = ['in_review', 'waiting', 'filtered', 'held', 'failed'];

export function Figures({ counts }: { counts: Record<string, number | undefined> }): JSX.Element {
  return (
    <dl class="figures">
      {Object.entries(counts).map(
        ([name, count]) =>
          count !== undefined &&
          (count > 0 || !RARE_COUNTS.includes(name)) && (
            <div key={name} class={count ? name : 'zero'}>
              <dt>{label(name)}</dt>
              <dd>{count.toLocaleString(language)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Tag({ name }: { name: string }): JSX.Element {
  return <span class={`tag ${name}`}>{label(name)}</span>;
}

export type Fact = [title: string, value: ComponentChildren];

export function FactList({ facts, layout = 'facts' }: { facts: Fact[]; layout?: string }): JSX.Element {
  return (
    <dl class={layout}>
      {facts.map(([title, value], index) => (
        <div key={index}>
          <dt>{title}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Says so if a list is cut short. */
export function FirstShown({ shown, total }: { shown: unknown[]; total: number }): JSX.Element | null {
  return total > shown.length ? <p>{t('The first {0} are shown.', shown.length)}</p> : null;
}

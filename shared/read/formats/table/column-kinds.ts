import { firstOf, matching } from '../../../base/lists.ts';
import { isFigure } from '../../../values/figure.ts';
import { filledCells, type Row } from './sheet.ts';

const SAMPLED_ROWS = 100;

/** What most rows have in a column. Undefined if that is nothing. */
export type ColumnKind = 'figures' | 'words' | undefined;

/** The first rows that are more than a section's title. */
export function fullRows(rows: Iterable<Row>): Row[] {
  return firstOf(
    matching(rows, (row) => filledCells(row).length > 1),
    SAMPLED_ROWS,
  );
}

export function columnKinds(rows: Row[]): ColumnKind[] {
  return Array.from({ length: Math.max(0, ...rows.map(({ cells }) => cells.length)) }, (_, index) => {
    const values = rows.map(({ cells }) => cells[index] ?? '').filter((cell) => cell !== '');
    if (values.length * 2 < rows.length) return undefined;
    return values.filter(isFigure).length * 2 >= values.length ? 'figures' : 'words';
  });
}

/** Names beside figures, as a list of goods has. */
export function isListLike(kinds: ColumnKind[]): boolean {
  return kinds.includes('words') && kinds.includes('figures');
}

import { visitAll } from '../../../base/turns.ts';
import { parseNumber } from '../../../values/number.ts';
import type { Row, TableCell } from './sheet.ts';

const MOST_COLUMNS_TRIED = 4;
/** In a list that is grouped, nearly every row is in a group. In any other, a sum that fits is chance. */
const LEAST_GROUPED = { share: 0.8, rows: 3 };

interface Line {
  number: number;
  /** In thousandths, so that sums are exact. */
  amount: number;
  mayBeTotal: boolean;
}

/** A row, or a total with all the rows that it sums. */
interface Entry {
  sumBefore: number;
  rows: number;
  isGroup: boolean;
}

function amountIn(cell: TableCell | undefined): number | undefined {
  const amount = typeof cell === 'string' ? parseNumber(cell, cell.includes(',') ? ',' : '.') : cell;
  return typeof amount === 'number' ? Math.round(amount * 1000) : undefined;
}

/** The rows without a price whose amount is the sum of the rows before them, back to another row without one. */
function totalsAmong(lines: Line[]): number[] {
  const entries: Entry[] = [];
  /** Where a group may begin, by the sum of all before it. */
  const starts = new Map<number, number>([[0, 0]]);
  const totals: number[] = [];
  let sum = 0;
  let largest = 0;
  for (const { number, amount, mayBeTotal } of lines) {
    const start = mayBeTotal ? starts.get(sum - amount) : undefined;
    if (start !== undefined && entries[start]?.sumBefore === sum - amount) {
      const rows = entries.splice(start).reduce((count, entry) => count + entry.rows, 0);
      entries.push({ sumBefore: sum - amount, rows, isGroup: true });
      totals.push(number);
      largest = Math.max(largest, rows);
    } else {
      entries.push({ sumBefore: sum, rows: 1, isGroup: false });
      sum += amount;
    }
    if (mayBeTotal) starts.set(sum, entries.length);
  }
  const grouped = entries.reduce((count, { rows, isGroup }) => count + (isGroup ? rows : 0), 0);
  const needed = Math.max(LEAST_GROUPED.rows, (lines.length - totals.length) * LEAST_GROUPED.share);
  return largest > 1 && grouped >= needed ? totals : [];
}

/** Finds the rows in which an accounting program sums a group's stock, above or below its goods, whatever it calls them. */
export class GroupTotals {
  /** By column: how many rows without a price have an amount there. */
  private readonly amounts = new Map<number, number>();

  constructor(private readonly priceAt: number) {}

  add(row: Row): void {
    if (this.priceAt < 0 || !this.mayBeTotal(row)) return;
    for (const [index, cell] of row.cells.entries())
      if (amountIn(cell)) this.amounts.set(index, (this.amounts.get(index) ?? 0) + 1);
  }

  /** Their numbers. `rows` are those that were added. */
  async find(rows: Iterable<Row>): Promise<number[]> {
    const likeliest = [...this.amounts].sort(([, one], [, other]) => other - one).slice(0, MOST_COLUMNS_TRIED);
    let found: number[] = [];
    for (const [index] of likeliest) {
      const lines: Line[] = [];
      await visitAll(rows, (row) =>
        lines.push({ number: row.number, amount: amountIn(row.cells[index]) ?? 0, mayBeTotal: this.mayBeTotal(row) }),
      );
      for (const totals of [totalsAmong(lines.toReversed()), totalsAmong(lines)])
        if (totals.length > found.length) found = totals;
    }
    return found;
  }

  /** A total has no price, and no words but its name and perhaps a unit. A shop's product that sums its variants says much more. */
  private mayBeTotal({ cells }: Row): boolean {
    if (/[1-9\p{L}]/u.test(String(cells[this.priceAt] ?? ''))) return false;
    return cells.filter((cell) => typeof cell === 'string' && /^\D+$/.test(cell)).length <= 2;
  }
}

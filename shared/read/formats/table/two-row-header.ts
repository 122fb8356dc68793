import { isFigure } from '../../../values/figure.ts';
import { figureColumns, type IsKnown, knownHeaders } from './header.ts';
import type { Row } from './sheet.ts';

interface JoinedHeader {
  upper: Row;
  lower: Row;
  names: string[];
}

const textAt = (row: Row, index: number): string => String(row.cells[index] ?? '');

/** The heading that reaches over a blank cell from its left. A CSV has lost its merges, so there any heading may. */
function groupOver(upper: Row, index: number): string {
  const start = upper.cells.findLastIndex((cell, at) => at < index && cell !== '');
  const reaches = !upper.spans || (upper.spans.get(start) ?? start) >= index;
  return reaches ? textAt(upper, start) : '';
}

/** One column of two rows that may be a header together. */
interface Heading {
  above: string;
  /** What the lower row adds. A cell that is merged down stands in both rows, and adds nothing. */
  own: string;
  /** `above`, or else the heading that reaches over it. */
  group: string;
  isMergedDown: boolean;
  headsFigures: boolean;
}

function belongTogether(headings: Heading[], isKnown: IsKnown): boolean {
  const added = headings.filter(({ own }) => own);
  if (headings.some(({ above, isMergedDown }) => isMergedDown && isKnown(above))) return added.length > 0;
  const holdsValue = added.some(({ above, own, headsFigures }) => isKnown(above) && !headsFigures && !isKnown(own));
  if (holdsValue || added.length < 2) return false;
  // Warehouses on one row, and "Stock" under each of them on the next.
  const underlines = ({ above, own }: Heading): boolean =>
    above !== '' && isKnown(own) && added.filter((other) => other.own === own).length > 1;
  if (added.every(underlines) && added.some(({ headsFigures }) => headsFigures)) return true;

  // A title above the table also starts on the left and reaches over everything.
  const isTitle = headings[0]?.above && headings.filter(({ above }) => above).length === 1;
  const hasGroup = !isTitle && added.some(({ above, group }) => !above && group);
  const hasTallCell = headings.some(({ above, own }) => !own && isKnown(above));
  const overFigures = added.filter(({ headsFigures }) => headsFigures);
  const groupsFigures = overFigures.filter(({ group }) => isKnown(group)).length > 1;
  return hasGroup && (groupsFigures || (hasTallCell && added.some(({ own }) => isKnown(own))));
}

/** "Artist" needs no "Product" before it, but "Almaty" needs its "Stock". */
function nameOf({ above, own, group, headsFigures }: Heading, isKnown: IsKnown): string {
  if (!own) return above;
  const both = `${group} ${own}`.trim();
  if (isKnown(own)) return headsFigures && isKnown(both) ? both : own;
  return headsFigures || isKnown(group) ? both : own;
}

/** An order form keeps its running total in the header. A record would have figures in most columns of figures. */
function mayBeLowerRow({ cells }: Row, figures: Set<number>, isKnown: IsKnown): boolean {
  const own = cells.filter(isFigure).length;
  const headed = [...figures].filter((index) => cells[index] && !isFigure(cells[index])).length;
  return own === 0 || (own < headed && knownHeaders(cells, isKnown) > 1);
}

function join(rows: Row[], position: number, isKnown: IsKnown): JoinedHeader | undefined {
  const [upper, lower] = [rows[position], rows[position + 1]];
  if (!upper || lower?.number !== upper.number + 1) return undefined;
  const figures = figureColumns(rows, position + 2);
  if (!mayBeLowerRow(lower, figures, isKnown)) return undefined;
  const headings = Array.from({ length: Math.max(upper.cells.length, lower.cells.length) }, (_, index): Heading => {
    const [above, below] = [textAt(upper, index), textAt(lower, index)];
    const isMergedDown = Boolean(lower.mergedFromAbove?.has(index));
    const group = above || groupOver(upper, index);
    return {
      above,
      own: isMergedDown || isFigure(below) ? '' : below,
      group,
      isMergedDown,
      headsFigures: figures.has(index),
    };
  });
  if (!belongTogether(headings, isKnown)) return undefined;
  return { upper, lower, names: headings.map((heading) => nameOf(heading, isKnown)) };
}

/** A header whose headings, such as "Price", stand over several columns that the next row names. */
export function joinHeaderRows(rows: Row[], header: Row, isKnown: IsKnown): JoinedHeader | undefined {
  const position = rows.indexOf(header);
  return join(rows, position, isKnown) ?? join(rows, position - 1, isKnown);
}

import { type Signature, wordsOf } from './signature.ts';

const withoutThousands = (figure: string): string => figure.replace(/(?:000)+$/, '');

/** The size of its last digit that says something. */
function precisionOf(figure: string): number {
  const [whole = '', decimals] = figure.split('.');
  return 10 ** (decimals ? -decimals.length : whole.length - whole.replace(/0+$/, '').length);
}

/** One outlet rounds 541.27 to 541.3, another cuts it to 541, a third says "over 540", and 100 000 may be 100 thousand. */
function isSameFigure(a: string, b: string): boolean {
  const leeway = Math.min(
    0.99 * Math.max(precisionOf(a), precisionOf(b)),
    Math.max(0.99, Math.min(Number(a), Number(b)) / 10),
  );
  return withoutThousands(a) === withoutThousands(b) || Math.abs(Number(a) - Number(b)) < leeway;
}

export function hasFigure({ figures }: Signature, figure: string): boolean {
  return wordsOf(figures).some((own) => isSameFigure(figure, own));
}

function lacking(figures: string, other: Signature): string[] {
  return wordsOf(figures).filter((figure) => !hasFigure(other, figure));
}

export function haveOtherDays(a: Signature, b: Signature): boolean {
  return a.days !== '' && b.days !== '' && !wordsOf(a.days).some((day) => wordsOf(b.days).includes(day));
}

export function haveOtherFigures(a: Signature, b: Signature): boolean {
  const [onlyInA, onlyInB] = [lacking(a.figures, b), lacking(b.figures, a)];
  const shared = wordsOf(a.figures).length - onlyInA.length;
  const isMeasured = (figures: string[]): boolean => figures.some((figure) => figure.includes('.'));
  return Math.min(onlyInA.length, onlyInB.length) > shared || (isMeasured(onlyInA) && isMeasured(onlyInB));
}

export function haveOtherHeadlineFigures(a: Signature, b: Signature): boolean {
  return lacking(a.headlineFigures, b).length > 0 && lacking(b.headlineFigures, a).length > 0;
}

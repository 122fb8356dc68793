import { CFB, type ParsingOptions, parse_zip, type RowInfo, read, set_cptable, utils, type WorkBook } from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { detailOf, Fault, failure, SluiceError } from '../../../base/errors.ts';
import { notice } from '../../../base/notices.ts';
import type { File } from '../../../model/format.ts';
import { decodeEntities } from '../../../values/text.ts';
import { checkWorkbookSize, isWorkbook, isZip } from '../archives.ts';
import { decode } from '../decode.ts';
import { hasSectorLoop } from './sector-loops.ts';

declare module '@e965/xlsx' {
  /** Reads a workbook that is already unzipped. The library exports it, but leaves it out of its types. */
  export function parse_zip(zip: unknown, options: ParsingOptions): WorkBook;
}

set_cptable(codePages);

const OPTIONS: ParsingOptions = { dense: true, cellNF: true, cellText: false, cellHTML: false };
const MOST_CELLS_IN_LINKED_RANGES = 100_000;
const LINK_TAG = /<(?:\w+:)?hyperlink\s[^<>]*>/g;
const ROW_TAG = /<(?:\w+:)?row\s[^<>]*>/g;
const RANGE = /(?<=\sref\s*=\s*["'])([^"':]*):[^"']*/gi;

/** The library makes a cell for each one that a link covers. Past a budget, a link keeps only its first cell. */
function shrinkLinkedRanges(parts: { content?: Uint8Array }[]): void {
  let budget = MOST_CELLS_IN_LINKED_RANGES;
  const shrink = (range: string, firstCell: string): string => {
    const { s: start, e: end } = utils.decode_range(range);
    const cells = (Math.abs(end.r - start.r) + 1) * (Math.abs(end.c - start.c) + 1);
    if (!/^[A-Z]+\d+:[A-Z]+\d+$/.test(range) || !(cells <= budget)) return firstCell;
    budget -= cells;
    return range;
  };
  for (const part of parts) {
    if (!Buffer.isBuffer(part.content) || !part.content.includes('hyperlinks')) continue;
    const xml = part.content.toString('latin1').replace(LINK_TAG, (tag) => tag.replace(RANGE, shrink));
    part.content = Buffer.from(xml, 'latin1');
  }
}

/** The library tells of hidden rows only with `cellStyles`, under which a range of columns can fill the memory. */
function markHiddenRows(workbook: WorkBook, textOfPart: (path: string) => string): void {
  const relations = textOfPart('xl/_rels/workbook.xml.rels').match(/<(?:\w+:)?Relationship\s[^<>]*>/g) ?? [];
  const attribute = (tag: string, name: string): string => new RegExp(`\\s${name}=["']([^"']*)`).exec(tag)?.[1] ?? '';
  const paths = new Map(relations.map((tag) => [attribute(tag, 'Id'), attribute(tag, 'Target')]));
  for (const { name = '', id = '' } of (workbook.Workbook?.Sheets ?? []) as { name?: string; id?: string }[]) {
    const [sheet, path = ''] = [workbook.Sheets[name], paths.get(id)];
    if (!sheet) continue;
    const rows: RowInfo[] = sheet['!rows'] ?? [];
    for (const [tag] of textOfPart(path.startsWith('/') ? path.slice(1) : `xl/${path}`).matchAll(ROW_TAG))
      if (/\shidden=["'](?:1|true)/.test(tag)) rows[Number(attribute(tag, 'r')) - 1] = { hidden: true };
    sheet['!rows'] = rows;
  }
}

function codePageOf(encoding: string | undefined): number | undefined {
  if (!encoding) return undefined;
  const name = new TextDecoder(encoding).encoding;
  return name === 'koi8-r' ? 20866 : Number(/^(?:windows-|ibm)(\d+)$/.exec(name)?.[1]) || undefined;
}

function openBinary(bytes: Buffer, encoding: string | undefined): WorkBook {
  const codepage = codePageOf(encoding);
  if (hasSectorLoop(bytes)) throw new Fault(notice('sectors_loop'));
  if (!isZip(bytes)) return read(bytes, { ...OPTIONS, ...(codepage && { codepage }) });
  const zip = CFB.read(bytes, { type: 'buffer' });
  shrinkLinkedRanges(zip.FileIndex);
  const workbook = parse_zip(zip, { ...OPTIONS });
  markHiddenRows(workbook, (path) => Buffer.from(CFB.find(zip, `/${path}`)?.content ?? []).toString('latin1'));
  return workbook;
}

/** The library knows only a few of HTML's entities. Those that stand for markup are left to it. */
function decodeCharacters(html: string): string {
  return html.replace(/&#?\w{1,32};/g, (entity) => {
    const character = decodeEntities(entity);
    return /[<>&"]/.test(character) ? entity : character;
  });
}

/** Back offices export an HTML table or an XML Spreadsheet 2003 under the name .xls, and Excel opens both. */
function openMarkup(file: File, encoding: string | undefined): WorkBook {
  const head = file.body.head(4096);
  const isMarkup = /^\s*</.test(head.toString('latin1').replace(/^\xef\xbb\xbf|^\xff\xfe|^\xfe\xff|\0/g, ''));
  const text = isMarkup ? decode(file, encoding, head) : '';
  const workbookAt = text.search(/<(?:ss:)?Workbook\s/);
  if (workbookAt >= 0) return read(`<?xml version="1.0"?>${text.slice(workbookAt)}`, { ...OPTIONS, type: 'string' });

  const tableAt = text.search(/<table[\s>]/i);
  // The library would read any text, even "502 Bad Gateway" or a login page, as a sheet.
  if (tableAt < 0 || /type=["']?password/i.test(text)) {
    throw failure('not_a_workbook');
  }
  const count = (tag: RegExp): number => text.match(tag)?.length ?? 0;
  if (count(/<table[\s>]/gi) > count(/<\/table\s*>/gi)) throw new Fault(notice('ends_inside_table'));
  // Read raw, 00417 keeps its zeros and 9 500,00 is left to the reader of prices.
  return read(`<html>${decodeCharacters(text.slice(tableAt))}`, { ...OPTIONS, type: 'string', raw: true });
}

export function openWorkbook(file: File, encoding: string | undefined): WorkBook {
  checkWorkbookSize(file.body.length);
  try {
    return isWorkbook(file.body.head(4)) ? openBinary(file.body.whole(), encoding) : openMarkup(file, encoding);
  } catch (error) {
    if (error instanceof SluiceError) throw error;
    throw failure('broken_workbook', { detail: detailOf(error) });
  }
}

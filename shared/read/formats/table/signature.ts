import { isZip } from '../archives.ts';

/** A zip (.xlsx), an OLE container (.xls), or the bare BIFF stream of Excel 2 to 4. */
export function isWorkbook(bytes: Buffer): boolean {
  return isZip(bytes) || /^(?:d0cf11e0|090[0248]0[468]00)/.test(bytes.toString('hex', 0, 4));
}

/** For a file that has not been unpacked, where a zip may hold anything: its first entry is a part of a workbook. */
export function startsAsWorkbook(bytes: Buffer): boolean {
  if (!isZip(bytes)) return isWorkbook(bytes);
  return /^(?:\[Content_Types\]\.xml|_rels\/|docProps\/|xl\/|mimetype)/.test(bytes.toString('latin1', 30, 50));
}

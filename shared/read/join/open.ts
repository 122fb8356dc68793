import { without } from '../../base/compare.ts';
import { failure, problemFor, SluiceError } from '../../base/errors.ts';
import type { Param } from '../../base/notices.ts';
import { quote } from '../../base/warnings.ts';
import { type HeaderHints, typeOfFileName } from '../../model/format.ts';
import { foldName } from '../../model/records/pick.ts';
import type { ReadServices } from '../../model/services.ts';
import { addressesOf, type Source } from '../../model/source.ts';
import { isKnownHeader, isSureHeader } from '../columns/headers.ts';
import { download } from '../download.ts';
import { FORMATS } from '../formats/index.ts';
import { pointerPathOf } from '../next-page.ts';
import type { Opened, Opening } from '../opening.ts';
import type { Partners } from './partners.ts';

export function joinFailure(name: string, cause: Param): SluiceError {
  return failure('join_failed', { name: quote(name), cause });
}

/** Says which file a failure is about. Its question is dropped, since an answer would be saved on the source itself. */
export function failAs({ name }: Partners): (error: unknown) => never {
  return (error) => {
    // Running out of time or memory is no fault of the file, and the fetch must see that error as it is.
    if (!(error instanceof SluiceError) || ['fetch_too_long', 'join_failed'].includes(error.notice?.key ?? ''))
      throw error;
    const problem = problemFor('join_failed', { name: quote(name), cause: error.notice ?? error.message });
    throw SluiceError.from({ ...problem, code: error.code, remedy: error.remedy });
  };
}

/** Downloads a joined file as a source of its own, so that it gets the same checks and limits. */
export async function openJoined(
  services: ReadServices,
  { source, spool, known }: Pick<Opening, 'source' | 'spool' | 'known'>,
  partners: Partners,
): Promise<Opened> {
  const { file, theirKey, warnings } = partners;
  const config = without(file, ['type', 'on']);
  const type =
    file.type ?? typeOfFileName(URL.parse(addressesOf(file)[0] ?? '')?.pathname ?? '', FORMATS) ?? source.type;

  const isKey = (header: string): boolean => foldName(header) === foldName(String(theirKey));
  const hints: HeaderHints = {
    isKnown: (header) => isKey(header) || isKnownHeader(header),
    isSure: (header) => isKey(header) || isSureHeader(header),
    choose: (columns, settings) => ({ chosen: partners.sureColumns(columns, { ...settings, idField: theirKey }) }),
  };
  const joined: Source = { ...source, type, config };
  const options = { settings: config, hints, warn: warnings.add, pointerPath: pointerPathOf(file.paging) };
  return download(services, { source: joined, spool, options, known });
}

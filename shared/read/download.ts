import { failure, problemFor, SluiceError } from '../base/errors.ts';
import { DAY, DEFAULT_URL_BYTES } from '../base/limits.ts';
import { notice, type Param } from '../base/notices.ts';
import { SOURCE_SETTINGS } from '../model/common-settings.ts';
import type { Feed, File } from '../model/format.ts';
import type { ReadServices } from '../model/services.ts';
import { addressesOf } from '../model/source.ts';
import { shareAt } from '../values/share-link.ts';
import { pagingInHeaders } from './envelope/headers.ts';
import { FORMATS } from './formats/index.ts';
import { isBlank } from './formats/not-a-feed.ts';
import type { FailedPage } from './list-end.ts';
import { credentialsFor } from './net/credentials.ts';
import { type Answer, type GetOptions, HttpError } from './net/get.ts';
import { withoutCredentials } from './net/own-origin.ts';
import { LONGEST_WAIT, Pace } from './net/pace.ts';
import { getWithRetries } from './net/retry.ts';
import type { Robots } from './net/robots.ts';
import { getShared } from './net/shared-file.ts';
import { type FetchedPage, nextAddress } from './next-page.ts';
import { type Opened, type Opening, openFile } from './opening.ts';
import type { Pager } from './pages.ts';
import { readFile } from './read-file.ts';
import { Requests } from './request.ts';

/** The statuses and failures by which a server says that nothing is there. */
const ABSENCES = ['204', '404', '410', '416', 'answer_blank', 'list_is_null'];

/** Addresses are shown without their query, so the page is named. A refused secret keeps its own remedy. */
function onPage(page: number, error: SluiceError): SluiceError {
  const problem = problemFor('page_failed', { page, cause: error.notice ?? error.message });
  if (!(error instanceof HttpError)) return SluiceError.from({ ...problem, code: 'NOT_A_FEED' });
  return error.status === 401 || error.status === 403
    ? error
    : new HttpError(problem, error.status, error.retryAfterMs);
}

/** Servers answer a request for a page beyond the last in many ways. Any other error is thrown again. */
function asFailedPage(page: number, error: unknown): FailedPage {
  if (!(error instanceof SluiceError) || !/HTTP_ERROR|NOT_A_FEED|INVALID_CONFIG/.test(error.code)) throw error;
  const kind = String(error instanceof HttpError ? error.status : error.notice?.key);
  const absence = ABSENCES.includes(kind) ? kind : undefined;
  if (error instanceof HttpError && !absence && kind !== '400' && kind !== '422') throw onPage(page, error);
  return { absence, error: onPage(page, error) };
}

function pagerFor(
  { source, options, wantsLatestOnly, pagingDeadline }: Opening,
  request: GetOptions,
  requests: Requests,
  pace: Pace,
  robots?: Robots,
): Pager | undefined {
  const { paging, maxPages } = source.config;
  if (paging === false || (wantsLatestOnly && !paging && !maxPages)) return undefined;

  async function readPage(asked: string, { itemPath }: Feed): Promise<FetchedPage> {
    await robots?.pause(new URL(asked));
    const { url, sent } = requests.at(withoutCredentials(asked, request.credentials).href);
    const { file } = await pace.get(url, { ...request, sent });
    if (!file || isBlank(file)) throw failure('answer_blank');
    const settings = { ...(itemPath && { itemPath }), ...options.settings };
    const feed = await readFile(source, file, request.maxBytes, { ...options, settings });
    if (feed.nullList && !feed.fault) throw failure('list_is_null', { sign: feed.nullList });
    return { asked, answered: file.url ?? asked, feed };
  }

  return {
    maxPages: maxPages ?? SOURCE_SETTINGS.maxPages.default,
    mayLeaveSite: !robots,
    pace,
    addressAfter: (page) => nextAddress(paging, page, requests.pagesInBody),
    // A server that has made this read wait may do so again.
    isOutOfTime: () => Date.now() + (pace.interval > 0 ? LONGEST_WAIT : 0) > (pagingDeadline ?? Infinity),
    fetch: (asked, number, first) => readPage(asked, first).catch((error) => asFailedPage(number, error)),
  };
}

/**
 * A 304 vouches for the body alone. A full page may have gained a link to another, in a header that the 304 leaves out.
 * So where pages are followed, the whole answer is asked for once a day.
 */
function mayAskIfChanged(url: string, { known }: Opening, followsPages: boolean): boolean {
  if (known?.url !== url || (known.etag ?? known.lastModified) === undefined) return false;
  return !followsPages || Date.now() - Number(known.downloaded_at) < DAY;
}

async function openAddress(url: string, opening: Opening, plain: GetOptions): Promise<Opened> {
  const { source, known, from, options } = opening;
  const { type, config } = source;
  const share = shareAt(url, { type, namesSheets: config.sheet !== undefined });
  const robots = FORMATS[type]?.isWebPage && !share ? (await import('./net/robots.ts')).robotsFor(plain) : undefined;
  const request = { ...plain, approve: robots?.approve };
  const interval = from?.interval ?? opening.interval;
  const pace = new Pace(interval);
  // A later page's address no longer shows where the source itself has its paging parameter.
  const requests = new Requests(config, from ? (addressesOf(config)[0] ?? url) : url);
  const asked = from ? url : requests.first;
  const pager = pagerFor(opening, request, requests, pace, robots);

  const getFirst = (): Promise<Answer> => {
    const { url: address, sent } = requests.at(asked);
    // To a POST, a server that knows the validators answers 412.
    const isConditional = sent.method === 'GET' && mayAskIfChanged(url, opening, Boolean(pager));
    const conditional = { ...request, sent, validators: isConditional ? known : undefined };
    if (share) return getShared(share, conditional);
    // Giving up amid many pages wastes those that were read. At the start of a run, it costs nothing.
    return interval === undefined ? getWithRetries(address, conditional) : pace.get(address, { ...request, sent });
  };
  const { file, validators, headers } = await getFirst();
  const tellOfPages = (headers: File['headers']): boolean =>
    Boolean(pager) && pagingInHeaders({ headers }, options.pointerPath).length > 0;
  if (!file) return tellOfPages(headers) ? openAddress(url, { ...opening, known: {} }, plain) : { notModified: true };
  const { pages, answer } = await openFile(opening, file, { maxBytes: request.maxBytes, asked, pager });
  const nextTime = tellOfPages(file.headers) ? { etag: undefined, lastModified: undefined } : validators;
  return { pages, answer: answer && { ...answer, ...nextTime, url, downloaded_at: new Date() } };
}

function isWrongAddress(error: unknown): boolean {
  if (error instanceof HttpError) return error.status === 404 || error.status === 410;
  return error instanceof SluiceError && error.code === 'NOT_A_FEED';
}

/** The code and the remedy are those of the fault that tells the most. */
function noAddressAnswers(faults: SluiceError[]): SluiceError {
  const causes = faults
    .map((fault): Param => fault.notice ?? fault.message)
    .reduce((one, other) => notice('one_then_other', { one, other }));
  const all = problemFor('no_address_answers', { faults: causes });
  const { code, remedy } = faults.find((fault) => fault.code === 'NOT_A_FEED') ?? all;
  return SluiceError.from({ ...all, code, remedy });
}

export async function download(services: Omit<ReadServices, 'files'>, opening: Opening): Promise<Opened> {
  const { source, spool, from } = opening;
  const {
    secret,
    maxBytes = DEFAULT_URL_BYTES,
    timeoutSeconds = SOURCE_SETTINGS.timeoutSeconds.default,
  } = source.config;
  const addresses = addressesOf(source.config);
  const credentials = secret && addresses[0] ? await credentialsFor(services, secret, addresses[0]) : undefined;
  const request: GetOptions = { network: services.network, maxBytes, timeoutSeconds, credentials, spool };
  if (from) return openAddress(withoutCredentials(from.url, credentials).href, opening, request);

  const faults: SluiceError[] = [];
  for (const url of addresses) {
    try {
      return await openAddress(url, opening, request);
    } catch (error) {
      if (!isWrongAddress(error) || addresses.length === 1) throw error;
      faults.push(error as SluiceError);
    }
  }
  throw faults.length > 0 ? noAddressAnswers(faults) : failure('no_address', { id: source.id });
}

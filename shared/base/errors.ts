import { MESSAGES } from './all-messages.ts';
import {
  type FailureKey,
  type FailureMessage,
  fill,
  inEnglish,
  type Notice,
  type Param,
  type ParamsFor,
  type ParamsOf,
} from './notices.ts';

export type ErrorCode =
  | 'INVALID_CONFIG'
  | 'BLOCKED_URL'
  | 'HTTP_ERROR'
  | 'TIMEOUT'
  | 'TOO_LARGE'
  | 'NOT_A_FEED'
  | 'INVALID_ENCODING'
  | 'INVALID_XML'
  | 'INVALID_YAML'
  | 'INVALID_JSON'
  | 'INVALID_CSV'
  | 'INVALID_SPREADSHEET'
  | 'UNAUTHORIZED'
  | 'NOT_FOUND'
  | 'CONFLICT'
  | 'BUSY'
  | 'CURSOR_EXPIRED'
  | 'DUPLICATE_ARTICLES'
  | 'NEWER_FORMAT'
  | 'DATABASE_ERROR'
  | 'INTERNAL_ERROR';

/** What a file leaves open, for a person to settle by giving `setting` one candidate's `value`. */
export interface Question {
  setting: string;
  candidates: { value: string | number | (string | null)[] | null; label: string; samples: string[] }[];
  /** Its one candidate is the price, but seems to count cents or kopecks. */
  isOfScale?: true;
}

export interface Problem {
  code: ErrorCode;
  message: string;
  remedy: string;
  /** The message and remedy as a key with parameters, for saying them in another language. */
  notice?: Notice | undefined;
  question?: Question | undefined;
}

/** A failure that a user can act on: a stable code, the cause, and what to do about it. */
export class SluiceError extends Error implements Problem {
  readonly code: ErrorCode;
  readonly remedy: string;
  readonly notice: Notice | undefined;
  readonly question: Question | undefined;

  /** Use `failure`, which takes the words from a table of messages. */
  protected constructor({ code, message, remedy, notice, question }: Problem) {
    super(message);
    this.name = 'SluiceError';
    this.code = code;
    this.remedy = remedy;
    this.notice = notice;
    this.question = question;
  }

  static from(problem: Problem): SluiceError {
    return new SluiceError(problem);
  }

  /** For a failure that quotes another, and takes its code. */
  coded(code: ErrorCode): SluiceError {
    return new SluiceError({ ...problemOf(this), code });
  }

  asking(question: Question | undefined): SluiceError {
    return new SluiceError({ ...problemOf(this), question });
  }
}

function worded({ code, en: [cause, remedy] }: FailureMessage, params: Notice['params']): Problem {
  return { code, message: fill(cause, params), remedy: fill(remedy, params) };
}

export function problemFor<Key extends FailureKey>(key: Key, ...[params = {}]: ParamsFor<Key>): Problem {
  return { ...worded(MESSAGES[key], params), notice: { key, params } };
}

/** A failure that is never stored and never reaches the page, so its table is not in `MESSAGES` or in their bundles. */
export function failureOf<Entry extends FailureMessage>(entry: Entry, ...[params = {}]: ParamsOf<Entry>): SluiceError {
  return SluiceError.from(worded(entry, params));
}

export function failure<Key extends FailureKey>(key: Key, ...params: ParamsFor<Key>): SluiceError {
  return SluiceError.from(problemFor(key, ...params));
}

/** A cause, for whoever catches it to put into a sentence of their own. */
export class Fault extends Error {
  constructor(readonly notice: Notice) {
    super(inEnglish(notice));
  }
}

/** One record cannot be stored. It becomes an `invalid_record` review, and the others go on. */
export class RecordError extends Fault {}

/** An error's text, without the credentials that drivers sometimes quote from an address. */
export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message || ('code' in error ? error.code : error.name) : error;
  return String(text).replace(/\/\/[^\s/]*@/g, '//');
}

/** What a library says stays in its own words. */
export function detailOf(error: unknown): Param {
  return error instanceof Fault ? error.notice : messageOf(error);
}

/** The codes with which MongoDB refuses a document, as opposed to being down or full: bad value, validator, duplicate key, size. */
const REFUSALS = new Set([2, 14, 52, 121, 171, 10334, 11000, 16755, 17261, 17262, 17280, 17419, 17420]);

/** By its name, since the page must not import the driver. */
function isDatabaseError(error: unknown): error is Error & { code?: unknown } {
  return error instanceof Error && error.name.startsWith('Mongo');
}

export function isRefusedByDatabase(error: unknown): boolean {
  return isDatabaseError(error) && REFUSALS.has(Number(error.code));
}

export function problemOf(error: unknown): Problem {
  if (error instanceof SluiceError) {
    const { code, message, remedy, notice, question } = error;
    return { code, message, remedy, ...(notice && { notice }), ...(question && { question }) };
  }
  const params = { detail: messageOf(error).slice(0, 1000) };
  if (isRefusedByDatabase(error)) return problemFor('database_refused', params);
  return problemFor(isDatabaseError(error) ? 'database_error' : 'internal_error', params);
}

export function formatProblem({ code, message, remedy }: Problem): string {
  return `${code}: ${message}${/[.?]$/.test(message) ? '' : '.'} ${remedy}`;
}

/** An entry of one of Sluice's tables. A name that is not there was stored by a newer release, or by hand. */
export function lookUp<Entry>(table: Record<string, Entry>, name: string, what: string): Entry {
  if (Object.hasOwn(table, name)) return table[name] as Entry;
  throw failure('no_such_entry', { what, name, names: Object.keys(table) });
}

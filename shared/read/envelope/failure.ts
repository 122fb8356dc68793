import { failure, type SluiceError } from '../../base/errors.ts';
import { childOf, isObject, type RawValue, textOf } from '../../model/records/raw.ts';
import { cleanText } from '../../values/text.ts';
import { type Entry, entriesAround, plainName } from './entries.ts';

const ERROR =
  /^(?:errors?(?:message|messages|msg|text|code|description|response|list)?|err(?:msg|code)?|fault|exception)$/;
const SUCCESS = /^(?:success|issuccess|ok)$/;
const STATUS = /^(?:status|stat|result|ack|(?:status|http|response)?code|httpstatus)$/;
const EXPLANATION = /^(?:message|msg|detail|title|reason|description)$/;
const REMARK = /^(?:messages?|msg|detail|reason|warnings?|notice|note)$/;
const NO_ERROR = /^(?:false|0|200|no|none|null|ok|success|no errors?)$/i;
const FAILED = /^(?:error|fail(?:ed|ure)?|denied|forbidden|unauthori[sz]ed)$/i;

export function isErrorName(name: string): boolean {
  return ERROR.test(name);
}

export function mayTellOfFailure(name: string): boolean {
  return ERROR.test(name) || SUCCESS.test(name) || STATUS.test(name) || REMARK.test(name);
}

/** Many answers always have an error field, and fill it with nothing, or with code 0, when all is well. */
function holdsError(value: RawValue): boolean {
  if (typeof value !== 'object' || value === null) return !NO_ERROR.test(textOf(value) ?? 'none');
  const code = textOf(childOf(value, 'code') ?? childOf(value, '@code'));
  return !(code && NO_ERROR.test(code)) && Object.values(value).some(holdsError);
}

/** The entry by which an answer says that the request failed. Servers do send these with status 200. */
export function findFailure(entries: Entry[]): Entry | undefined {
  const own = entries.filter(({ aboutRecords }) => aboutRecords);
  const isExplained = own.some(({ name }) => EXPLANATION.test(name));
  return own.find(({ name, value }) => {
    if (ERROR.test(name)) return holdsError(value);
    const text = textOf(value) ?? '';
    if (SUCCESS.test(name)) return /^(?:false|0)$/i.test(text);
    return STATUS.test(name) && (FAILED.test(text) || (isExplained && /^[45]\d\d$/.test(text)));
  });
}

/** Words addressed to the caller. Beside an empty list, they may be the reason why it is empty. */
export function findRemark(entries: Entry[]): Entry | undefined {
  return entries.find(({ name, value, aboutRecords }) => aboutRecords && REMARK.test(name) && holdsError(value));
}

/** An error that stands where a record should: it has nothing in it but the error and its message. */
export function isBareError(value: RawValue): boolean {
  const keys = isObject(value) ? Object.keys(value) : [];
  const hasOthers = keys.some((key) => !isErrorName(plainName(key)) && key !== 'message' && key !== 'fields');
  return !hasOthers && findFailure(entriesAround(value)) !== undefined;
}

export function errorAnswer(said: string): SluiceError {
  const text = cleanText(said.slice(0, 2000));
  return failure('answer_is_error', { text: text.length > 300 ? `${text.slice(0, 300)}…` : text });
}

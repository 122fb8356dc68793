import { MESSAGES } from './all-messages.ts';
import type { ErrorCode } from './errors.ts';

/** `page` is the English remedy on the page, which names controls where `en` names settings. So does `ru`. */
export interface FailureMessage {
  code: ErrorCode;
  en: readonly [cause: string, remedy: string];
  ru: readonly [cause: string, remedy: string];
  page?: string;
}

/** A warning, a reason, a note or a part of another message. `page` replaces `en` on the page. */
interface Remark {
  en: string;
  ru: string;
  page?: string;
}

export type Message = FailureMessage | Remark;
/** The table in a feature's `messages.ts`. */
export type Messages = Record<string, Message>;

type All = typeof MESSAGES;
type KeyOf<Shape> = { [Key in NoticeKey]: All[Key] extends Shape ? Key : never }[NoticeKey];
export type NoticeKey = keyof All;
export type FailureKey = KeyOf<FailureMessage>;
export type RemarkStarting<Start extends string> = KeyOf<{ en: `${Start}${string}` }>;
/** A remark without slots, which a review can store as text. */
export type NoteKey = Exclude<KeyOf<Remark>, KeyOf<{ en: `${string}{${string}` }>>;
/** The English of such a remark. A field of this type cannot hold a text that has no Russian. */
export type Words = All[NoteKey]['en'];

/** A list is written with commas. */
export type Param = string | number | Notice | Param[];

/** Something said to a person, in no language yet: a stable key, and the values for the slots of its text. */
export interface Notice {
  key: NoticeKey;
  params: Record<string, Param>;
}

type SlotsIn<Text> = Text extends `${string}{${infer Slot}}${infer Rest}`
  ? Exclude<Slot, `"${string}`> | SlotsIn<Rest>
  : Text extends readonly (infer Part)[]
    ? SlotsIn<Part>
    : never;

/** The argument that fills the slots of a message's English text. A text without slots needs none. */
export type ParamsOf<Entry extends Message> = [SlotsIn<Entry['en']>] extends [never]
  ? [params?: Record<string, never>]
  : [params: Record<SlotsIn<Entry['en']>, Param>];
export type ParamsFor<Key extends NoticeKey> = ParamsOf<All[Key]>;

export function notice<Key extends NoticeKey>(key: Key, ...[params]: ParamsFor<Key>): Notice {
  return { key, params: params ?? {} };
}

/** There is none for a key that a newer release stored. */
export function messageFor(key: string): Message | undefined {
  return Object.hasOwn(MESSAGES, key) ? MESSAGES[key as NoticeKey] : undefined;
}

/** A failure's text is its cause, without the remedy. */
export function textIn(language: 'en' | 'ru', key: NoticeKey): string {
  const text = messageFor(key)?.[language] ?? key;
  return typeof text === 'string' ? text : text[0];
}

/** A review's reasons and notes are stored as English text, as a person's own notes are. */
export function inWords(key: NoteKey): Words {
  return MESSAGES[key].en;
}

/** The remark that a review's reason or note is, unless a person or another program wrote it. */
export function noticeFrom(words: string): Notice | undefined {
  const key = (Object.keys(MESSAGES) as NoticeKey[]).find((key) => MESSAGES[key].en === words);
  return key && { key, params: {} };
}

export interface Wording {
  textOf(key: NoticeKey): string;
  show(value: string | number, slot: string): string;
}

const ENGLISH: Wording = { textOf: (key) => textIn('en', key), show: String };

export function fill(text: string, params: Notice['params'], wording: Wording = ENGLISH): string {
  const write = (param: Param, slot: string): string => {
    if (Array.isArray(param)) return param.map((each) => write(each, slot)).join(', ');
    return typeof param === 'object'
      ? fill(wording.textOf(param.key), param.params, wording)
      : wording.show(param, slot);
  };
  return text.replace(/\{(\w+)\}/g, (_match, slot) => write(params[slot] ?? '', slot));
}

export function inEnglish({ key, params }: Notice): string {
  return fill(textIn('en', key), params);
}

/** The first few, and how many more there are. */
export function someOf(values: Param[], most = 10): Param {
  return values.length > most
    ? notice('and_more', { list: values.slice(0, most), count: values.length - most })
    : values;
}

/** `place` is where a record stands, such as "Stock, row 7". */
export function at(place: string, what: Notice): Notice {
  return notice('at', { place, what });
}

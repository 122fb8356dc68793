import { redraw } from '../lib/redraw.ts';
import { LABELS, PHRASES } from './all-phrases.ts';

export type Language = 'en' | 'ru';
/** English text is its own key, so the type checker refuses any that has no translation. */
export type Phrase = keyof typeof PHRASES;

export let language: Language = (localStorage.getItem('language') ?? navigator.language).startsWith('ru') ? 'ru' : 'en';

export function setLanguage(chosen: Language): void {
  language = chosen;
  localStorage.setItem('language', chosen);
  redraw();
}

export function t(phrase: Phrase, ...values: (string | number)[]): string {
  const text: string = language === 'ru' ? PHRASES[phrase] : phrase;
  return text.replace(/\{(\d)\}/g, (_slot, index) => (values[index] ?? '').toLocaleString(language));
}

/** A name from the server in plain words. One that the page does not know is shown as it is. */
export function label(name: string): string {
  if (!Object.hasOwn(LABELS, name)) return name;
  const [english, russian] = LABELS[name] as [string, string];
  return language === 'ru' ? russian : english;
}

export function formatTime(time: string | null | undefined, withClock = true): string {
  return time
    ? new Date(time).toLocaleString(language, { dateStyle: 'medium', timeStyle: withClock ? 'short' : undefined })
    : '—';
}

export function formatPrice(price: unknown, currency: unknown): string {
  if (typeof price !== 'number') return '—';
  return `${price.toLocaleString(language, { minimumFractionDigits: Number.isInteger(price) ? 0 : 2 })}\u00a0${currency ?? ''}`.trim();
}

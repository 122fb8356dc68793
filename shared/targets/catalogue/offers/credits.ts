import { meaningOf } from '../../../read/columns/headers.ts';
import { distinctNames } from '../names/key.ts';

const NO_NAME =
  /^(?:[-–—?.]+|#?n\/a|n\.a\.|none|null|unknown(?: artist| label)?|no (?:artist|label)|not on label(?: \(.*)?|н\/д|нет(?: данных)?|не ?указан[оа]?|неизвест(?:ен|но|ный(?: исполнитель)?)|без лейбла|белгісіз|unbekannt|inconnu|desconocido)$/i;

/** Only marks that never stand inside one name: "Simon & Garfunkel", "Earth, Wind & Fire" and "AC/DC" stay whole. */
const BETWEEN_ARTISTS = /[;|]|\s\/\s|\s(?:feat\.?|ft\.|featuring)\s/i;
/** Not the comma of "Rhino, Inc.", nor one within brackets. */
const BETWEEN_LABELS =
  /(?:[;|]|\s\/\s|,\s(?!(?:inc|ltd|llc|co|corp|gmbh|s\.?a|ооо|тоо)\.?(?:,|\s\(|$)))(?![^()]{0,200}\))/i;

function realNames(names: string[]): string[] {
  return distinctNames(names).filter((name) => !NO_NAME.test(name));
}

export function artistsIn(text: string | null): string[] {
  return realNames(text?.split(BETWEEN_ARTISTS) ?? []);
}

export function labelsIn(text: string | null): string[] {
  return realNames(text?.split(BETWEEN_LABELS) ?? []);
}

export function stylesIn(text: string | null): string[] {
  const parts = realNames(text?.split(/[,;|](?:\s*&)?/) ?? []);
  return realNames(parts.flatMap((part) => part.split(/\/(?:\s*&)?/)));
}

/** Discogs marks with "*" a name that the sleeve spells in its own way. */
export function artistText(written: string | null): string | null {
  const text = written?.replace(/(?<=[^\s*])\*(?=[\s,;]|$)/g, '') ?? null;
  return artistsIn(text).length > 0 ? text : null;
}

/** Discogs names a label once for each catalogue number. */
export function labelText(written: string | null): string | null {
  const labels = labelsIn(written);
  return labels.length > 1 ? written : (labels[0] ?? null);
}

/** Parts one cell that holds both. Without a mark between them, it is a title alone. */
export function splitArtistAndTitle(text: string, header: string): { artist: string | null; title: string } {
  const marks = header.includes('/')
    ? [/ [-–—/] /, /(?<=^[^/]{1,200})\/(?=[^/]+$)/, /: /]
    : [/ [-–—] /, / \/ /, /[–—]|: /];
  const mark = marks.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!mark) return { artist: null, title: text };
  const [before, after] = [text.slice(0, mark.index).trim(), text.slice(mark.index + mark[0].length).trim()];
  const artistFirst = meaningOf(header).artistAndTitle?.artistFirst ?? true;
  return artistFirst ? { artist: before, title: after } : { artist: after, title: before };
}

import { present } from '../../../base/lists.ts';
import type { OfferFields } from '../rows.ts';

type MediumAndDiscs = Pick<OfferFields, 'medium' | 'discs'>;

/** Whole words, though a count may touch them: "2LP", "2xLP", "LPx2". */
function words(pattern: string): RegExp {
  return new RegExp(`(?<=^|\\P{L}|\\d ?x)(?:${pattern})(?=$|\\P{L}|x ?\\d)`, 'u');
}

const LP = '(?:do?)?lps?|лп';

/** In a set, the first of these that it holds is what it is sold as: "CD + LP" is a record with a bonus. */
const CARRIERS = Object.entries({
  shellac: words('shellac|шеллак'),
  vinyl: words(`${LP}|vinyls?|винил\\p{L}*|(?:грам)?пластин(?:ка|ки|ок)|миньон`),
  sacd: words('sacd'),
  cd: words('cd[sm]?|hdcd|сд|compact dis[ck]|компакт[- ]диск\\p{L}*'),
  cassette: words('cassettes?|cass|mc|(?:аудио)?кассет[аы]?'),
  'blu-ray': words('blu[- ]?ray'),
  dvd: words('dvd[av]?s?'),
});

const SIZE = /(?<!\d)(7|10|12) ?-?(?:["”“″]|['’′]{1,2}|(?:inch(?:es)?|in|дюйм\p{L}*)(?!\p{L}))/u;
const ALBUM = words(`${LP}|album|альбом`);
const SINGLE = words('ep|single(?![- ](?:sided|lp))|maxi|сингл|макси|миньон');
const BOX = words('(?<!(?:jewel|slim)[- ]?)box(?:[- ]?set)?|бокс(?:[- ]?сет)?');
const JOINS = /[+&/;]| (?:and|with|и|с) /;

/** These look like a count or a carrier, and are neither. A "mini LP" is as often a CD in a card sleeve. */
const MISLEADING =
  /33 ?(?:⅓|1\/3)|(?<!\d)(?:33|45|78)(?!\d)|(?<!\d)\d+ ?(?:g|gr|grams?|г|гр)(?!\p{L})|(?:mini|мини)[- ]?(?:lp|vinyl|винил)|(?:vinyl|lp)[- ]replica/gu;
const COUNT_BEFORE =
  /(?<![\d.])([1-9]\d?)(?: ?x| ?-?(?=lp|лп|ep|cd|сд|sacd|dvd|mc|vinyl|винил|пластин|cass|кассет|blu|dis[ck]|диск))/;
const COUNT_AFTER = /(?:x ?|(?<=lp|cd))([1-9]\d?)(?!\d)/;
const COUNT_IN_WORDS = { 2: words('double|do?lp|двойн\\p{L}+'), 3: words('triple|тройн\\p{L}+') };

/** Lower case, with the Latin letters that a Russian keyboard gives in "2хLP", "СD" and "МС". */
function plain(format: string): string {
  return format
    .toLowerCase()
    .replace(/[×*]|(?<=\d ?)х|х(?= ?\d)/g, 'x')
    .replace(/с(?=d)/g, 'c')
    .replace(/(?<!\p{L})мс(?!\p{L})/gu, 'mc')
    .replace(MISLEADING, ' ');
}

/** The carrier that a part of a set names first. A size, or "EP", with no other word means a record. */
function carrierOf(part: string): string | undefined {
  const named = CARRIERS.map(([carrier, pattern]) => ({ carrier, at: part.search(pattern) }));
  const [first] = named.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at);
  return first?.carrier ?? (SIZE.test(part) || /(?<![a-wyz])ep(?![a-wyz])/.test(part) ? 'vinyl' : undefined);
}

function mediumOf(carrier: string, part: string): string {
  const size = carrier === 'vinyl' ? SIZE.exec(part)?.[1] : undefined;
  if (size) return size === '12' && ALBUM.test(part) ? carrier : `${carrier}-${size}`;
  return SINGLE.test(part) && !ALBUM.test(part) ? `${carrier}-single` : carrier;
}

/** Null for "12 LP", where the number may be a size. */
function statedCount(part: string): number | null | undefined {
  if (/(?<!\d)(?:7|10|12) (?:lp|ep|vinyl|винил)/.test(part)) return null;
  const sizeless = part.replace(SIZE, '"');
  const count =
    (COUNT_BEFORE.exec(sizeless) ?? COUNT_AFTER.exec(sizeless))?.[1] ??
    Object.entries(COUNT_IN_WORDS).find(([, pattern]) => pattern.test(part))?.[0];
  return count ? Number(count) : undefined;
}

/** Discogs' API gives a set of two as "LP, Album, LP, Reissue". */
function impliedCount(part: string): number {
  return Math.max(1, part.split(',').filter((entry) => entry.trim() === 'lp').length);
}

/**
 * What a seller's words for a format say: "2xLP, Album" is two discs of `vinyl`. A single, a small record and a box set each
 * have a medium of their own, so that none is taken for the album. `discs` leaves out a bonus of another medium.
 */
export function readFormat(format: string | null): MediumAndDiscs {
  const text = plain(format ?? '');
  const isBox = BOX.test(text);
  const parts = text.split(JOINS).flatMap((part) => {
    const carrier = carrierOf(part);
    return carrier ? { part, carrier, medium: mediumOf(carrier, part) } : [];
  });
  const [main] = CARRIERS.flatMap(([name]) => {
    const own = parts.filter(({ carrier }) => carrier === name);
    return own.find(({ medium }) => medium === name) ?? own.slice(0, 1);
  });
  if (!main) return { medium: isBox ? 'box' : null, discs: null };
  const counts = parts
    .filter(({ medium }) => medium === main.medium)
    .map(({ part }) => {
      const stated = statedCount(part);
      return stated === undefined && !isBox ? impliedCount(part) : stated;
    });
  return {
    medium: isBox ? `${main.carrier}-box` : main.medium,
    discs: counts.every(present) ? counts.reduce((sum, count) => sum + count) : null,
  };
}

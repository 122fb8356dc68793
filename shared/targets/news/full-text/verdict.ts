import { failure } from '../../../base/errors.ts';
import type { File } from '../../../model/format.ts';
import type { Settings } from '../../../model/source.ts';
import { withoutQuery } from '../../../values/link.ts';
import type { MarketItem } from '../rows.ts';
import { type Extracted, extractArticle } from './extract.ts';
import { isAbout } from './topic.ts';

/** In characters. What stands in an article's place is short; a long article may well mention these words. */
const LONGEST_STAND_IN = 1200;
const LONGEST_FREE_PART = 2000;

const BLOCK_PAGE =
  /just a moment|checking your browser|verify(?:ing)? (?:that )?you are (?:a )?human|are you a (?:ro)?bot|(?:complete|solve) the captcha|access (?:is )?denied|attention required|you have been blocked|enable (?:javascript|js|cookies)|unusual traffic|(?:page|404) not found|(?:ваш )?доступ (?:к сайту |к странице )?запрещ[её]н|проверка (?:вашего )?браузера|вы не робот|включите javascript|страница не найдена/i;
const PAYWALL =
  /subscribe (?:now |today )?to (?:continue|read|keep|unlock)|(?:sign|log) in to (?:continue|read)|(?:only )?(?:available (?:only )?to|for) (?:our |paid )?subscribers|subscribers? only|already a subscriber|to continue reading|только (?:для )?подписчик|доступ\p{L}* (?:только )?(?:по подписке|подписчикам)|оформи\p{L}+ подписку|чтобы (?:продолжить чтение|дочитать|читать (?:дальше|далее|полностью))|тек жазылушылар/iu;

/** Why a page's text cannot be taken for an article's, if it cannot. */
export function standInFor({
  title,
  text,
  wall,
  isMarkedPaid,
}: Extracted): 'block_page' | 'paywall' | 'no_article' | undefined {
  const isShort = text.length < LONGEST_STAND_IN;
  if (isShort && BLOCK_PAGE.test(`${title} ${text}`)) return 'block_page';
  if (text.length < LONGEST_FREE_PART && (isMarkedPaid || PAYWALL.test(text))) return 'paywall';
  // Some sites put this in every page, so it counts only beside very little text.
  if (text.length < LONGEST_STAND_IN / 2 && PAYWALL.test(wall)) return 'paywall';
  return text ? undefined : 'no_article';
}

/** A short report may itself say "access denied" or "just a moment". */
function onlyMentionsBlocking({ title, text }: Extracted, item: MarketItem): boolean {
  const announced = `${item.title} ${item.raw_text}`;
  return isAbout(title, item.title) && isAbout(text, announced);
}

function faultOf(
  page: Extracted,
  address: string,
  item: MarketItem,
): ReturnType<typeof standInFor> | 'another_page' | 'less_than_teaser' {
  const hasMoved = new URL(address).pathname !== new URL(item.url).pathname;
  if (hasMoved && !isAbout(`${page.title} ${page.text}`, `${item.title} ${item.raw_text}`)) return 'another_page';
  const standIn = standInFor(page);
  if (standIn && !(standIn === 'block_page' && onlyMentionsBlocking(page, item))) return standIn;
  return page.text.length < 0.8 * item.raw_text.length ? 'less_than_teaser' : undefined;
}

export function wholeTextOf(file: File, item: MarketItem, { selectors }: Settings): string {
  const address = file.url ?? item.url;
  // Beside `item`, the selectors are those of the list that led here.
  const page = extractArticle(file, {
    selector: selectors?.item ? undefined : selectors?.content,
    headline: item.title,
  });
  const fault = faultOf(page, address, item);
  if (!fault) return page.text;
  throw failure(fault, { page: withoutQuery(address) });
}

import { utils, write } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { readGrade } from '../../shared/targets/catalogue/offers/grade.ts';
import { readFormat } from '../../shared/targets/catalogue/offers/medium.ts';
import { rowsOf } from '../support/read.ts';

const offersOf = (content, type = 'csv', config = {}) => rowsOf(content, type, config, 'offers');

test.each([
  ['vinyl', 1, 'LP | lp | 12" LP | 12” LP | Vinyl | Винил | Виниловая пластинка | Vinyl, LP, Album | 12", Album, RE'],
  ['vinyl', 1, 'LP+CD | CD + LP | LP + 7" | 7" + LP | LP/2CD | LP 180g | 180 LP | 33 1/3 LP | LP, Album, Ltd, Blu'],
  ['vinyl', 1, 'LP, Single Sided | LP, EP | LP, 45 RPM, Album | LP 1973 | Vinyl LP'],
  ['vinyl', 2, '2LP | 2xLP | 2 x LP | 2хLP | 2×LP | 2-LP | 2 LP | LPx2 | LP2 | Double LP | DLP | 2 пластинки | 2LP+CD'],
  ['vinyl', 2, '2 x Vinyl, LP, Album | 2x12", Album | (LP, Ora + LP, Whi + Album, Ltd) | LP, Album, LP, Reissue'],
  ['vinyl', 3, '3LP | Triple Vinyl | 2xLP, Album, RE, 180 + LP, Comp, 180'],
  ['vinyl', null, '12 LP'],
  ['vinyl-7', 1, `7" | 7'' | 7 inch | Vinyl, 7", 45 RPM, Single | 7" EP | Винил 7"`],
  ['vinyl-10', 1, '10" | 10" LP | 10", EP'],
  ['vinyl-12', 1, '12" | 12", 33 ⅓ RPM, EP | 12" Maxi | 12", S/Sided, Ltd'],
  ['vinyl-12', 2, '2x12"'],
  ['vinyl-single', 1, 'EP | Vinyl single | миньон'],
  ['vinyl-single', 2, 'EPx2'],
  ['vinyl-box', 5, '5LP Box Set | Box, Ltd + 5xLP, Album | Бокс-сет 5LP'],
  ['vinyl-box', null, 'Vinyl Box Set | LP Box'],
  ['box', null, 'Box Set'],
  ['cd', 1, 'CD | СD | Audio CD | Компакт-диск | CD+DVD | Mini LP CD | CD (vinyl replica) | CD, jewel box | SHM-CD'],
  ['cd', 2, '2CD | 2xCD, Album'],
  ['cd-single', 1, 'CD, Maxi | CD EP'],
  ['sacd', 1, 'SACD, Hybrid'],
  ['cassette', 1, 'Cassette | Cass, Album | MC | МС | Аудиокассета'],
  ['shellac', 1, 'Shellac, 10", 78 RPM'],
  ['blu-ray', 1, 'Blu-ray'],
  [null, null, 'Comp | Album | Single | Mini LP | Help | Hardcover | File, MP3 | 12 | A4 | '],
])('the medium is %s, with %s discs: %s', (medium, discs, formats) => {
  for (const format of formats.split(' | ')) expect(readFormat(format), format).toEqual({ medium, discs });
});

test.each([
  ['M', 'M | М | Mint (M) | SS | S/S | Still Sealed | запечатан | Новая | new | https://schema.org/NewCondition'],
  ['NM', 'NM | nm | M- | M− | Near Mint | Near-Mint | Near Mint (NM or M-) | NM/VG+ | NM / EX | N/M | Like New'],
  ['NM', 'Media: NM Sleeve: VG | Sleeve: VG, Media: NM | конверт VG+ / пластинка NM | VG sleeve / NM vinyl'],
  ['EX', 'EX | ЕХ | EX+ | NM- | NM-/NM | Excellent'],
  ['VG+', 'VG+ | VG + | VG++ | EX- | Very Good Plus (VG+) | VG+ (light marks, plays well) | VG+ - light marks'],
  ['VG', 'VG | Very Good (VG) | VG/NM | very good condition'],
  ['G+', 'G+ | Good Plus (G+) | VG-'],
  ['G', 'Good (G)'],
  ['F', 'Fair (F) | G-'],
  ['P', 'Poor (P)'],
  [null, 'used | б/у | хорошее | C+ | N/A | Generic | Not Graded | not new | VG-EX | 5 | '],
  [null, 'Sleeve: VG+ | Sleeve/Vinyl: VG/NM | New sleeve | NM (sleeve) | VG+ (конверт)'],
  ['VG', 'NM (sleeve) / VG (media) | NM (конверт), VG (пластинка) | Cover (NM), Vinyl (VG) | VG (media) / NM (sleeve)'],
  [null, 'NM (no record: sleeve only) | NM (sleeve only) | NM, no disc | VG+ - cover only | NM / record missing'],
  [null, 'Mint (empty box) | EX; without vinyl! | NM (CD is missing) | NM (no LP included) | NM (only the jacket)'],
  [null, 'NM (без пластинки) | EX, только конверт | NM (диска нет) | VG (пластинка отсутствует) | NM (пустая коробка)'],
  ['NM', 'NM (no sleeve) | NM (record only) | NM (no record wear) | NM (wear on sleeve only) | NM (без конверта)'],
  ['NM', 'NM (small tear: sleeve only) | NM (insert missing) | NM (царапин на пластинке нет) | NM (sleeve VG)'],
])('the grade is %s: %s', (grade, conditions) => {
  for (const condition of conditions.split(' | ')) expect(readGrade(condition), condition).toBe(grade);
});

test("an offer keeps the seller's words, and expressions may change either those or their readings", async () => {
  const list = 'Title;Format;Condition;Price\nЗима;2xLP;Near Mint;10';
  expect(await offersOf(list)).toMatchObject([
    { format: '2xLP', condition: 'Near Mint', medium: 'vinyl', discs: 2, grade: 'NM', image_url: null },
  ]);
  const compute = { format: '"CD"', grade: 'grade & "!"', image_url: '"https://shop.example/" & discs & ".jpg"' };
  const [offer] = await offersOf(list, 'csv', { compute });
  expect(offer).toMatchObject({ medium: 'cd', discs: 1, grade: 'NM!', image_url: 'https://shop.example/2.jpg' });
  expect(offer).not.toHaveProperty('extra_fields');
});

describe('the cover', () => {
  const COVER = 'https://shop.example/a.jpg';
  const coversOf = async (...input) => (await offersOf(...input)).map(({ image_url }) => image_url);

  test.each([
    ['a column', `Название;Цена;Фото\nЗима;10;${COVER}`],
    ['the first of several', `Name;Price;Images\nЗима;10;${COVER}, https://shop.example/b.jpg`],
    ['a column with an unknown header', `Name;Price;Pic\nЗима;10;${COVER}`],
    ["links, and not the sleeve's grade", `Name;Price;Cover;Photo\nЗима;10;VG+;${COVER}`],
    ['a picture, and not its thumbnail', `Name;Price;Thumbnail;Image\nЗима;10;https://shop.example/s.jpg;${COVER}`],
    ['a key', JSON.stringify([{ title: 'Зима', price: 10, images: [{ src: COVER }] }]), 'json'],
    [
      'YML',
      `<yml_catalog><shop><offers><offer id="1"><name>Зима</name><price>10</price><picture>${COVER}</picture>
      <picture>https://shop.example/b.jpg</picture></offer></offers></shop></yml_catalog>`,
      'xml',
    ],
    [
      'a Google feed',
      `<rss xmlns:g="http://base.google.com/ns/1.0"><channel><item><g:id>1</g:id><title>Зима</title>
      <g:price>10 USD</g:price><g:image_link>${COVER}</g:image_link></item></channel></rss>`,
      'xml',
    ],
  ])('is found in %s', async (_where, content, type = 'csv') => {
    expect(await coversOf(content, type)).toEqual([COVER]);
  });

  test("is a cell's hyperlink", async () => {
    const sheet = utils.aoa_to_sheet([
      ['Название', 'Цена', 'Фото'],
      ['Зима', 10, 'фото'],
      ['Лето', 12, 'нет'],
    ]);
    sheet.C2.l = { Target: COVER };
    const workbook = write(utils.book_new(sheet), { type: 'buffer', bookType: 'xlsx' });
    expect(await coversOf(workbook, 'xlsx')).toEqual([COVER, null]);
  });

  test("is the product's first picture for each variant of a Shopify export", async () => {
    const list = `Handle,Title,Variant Price,Image Src\nz,Зима,10,${COVER}\nz,,12,https://shop.example/back.jpg`;
    expect(await coversOf(list)).toEqual([COVER, COVER]);
  });

  test('is only ever an http(s) address, and is not read if the source says so', async () => {
    const cells = [COVER, 'javascript:a.jpg', 'file:///a.jpg', 'C:\\a.jpg', 'a.jpg', 'нет'];
    const list = `Name;Price;Image\n${cells.map((cell, index) => `Том ${index};10;${cell}`).join('\n')}`;
    expect(await coversOf(list)).toEqual([COVER, null, null, null, null, null]);
    expect(await coversOf(list, 'csv', { imageField: null })).not.toContain(COVER);
  });
});

import { expect, test } from 'vitest';
import census from '../../shared/targets/catalogue/names/census.json';
import { Matcher } from '../../shared/targets/catalogue/names/matcher.ts';

const artist = (name) => ({ kind: 'artist', name, synonyms: [] });
const release = (name, by, barcodes) => ({ kind: 'item', name, synonyms: [], artist: by, artist_ids: [by], barcodes });

function matcherOf(names) {
  const matcher = new Matcher();
  for (const [index, name] of names.entries()) matcher.add(Object.assign(name, { id: String(index) }));
  return matcher;
}

const isAsked = (stored, incoming, by) =>
  matcherOf([release(stored, by)]).duplicatesOf(release(incoming, by)).length > 0;

test.each([
  ['Miles Davis', 'Kind Of Blue', 'Kind of Blue (180g)'],
  ['Miles Davis', 'Kind Of Blue', 'Kind of Blue Vinyl'],
  ['Miles Davis', 'Kind Of Blue', 'Kind of Blue: Legacy Edition'],
  ['Miles Davis', 'Kind Of Blue [Mono]', 'Kind of Blu 180 gram'],
  ['Miles Davis', 'Kind Of Blue', 'Miles Davis - Kind Of Blue (LP, Album, RE)'],
  ['The Beatles', 'Abbey Road', 'Abbey Road - 2019 Remaster, 2xLP'],
  ['The Beatles', 'Abbey Road', 'Abbey Road 50th Anniversary Edition'],
  ['The Beatles', 'White Album', 'The Beatles (White Album)'],
  ['Pink Floyd', 'The Wall', 'Wall 2 LP'],
  ['Nirvana', 'Nevermind', 'Nevermind Silver Vinyl'],
  ['Oasis', "(What's The Story) Morning Glory?", 'Morning Glory'],
  ['Led Zeppelin', 'IV', 'Led Zeppelin IV'],
  ['Led Zeppelin', '4', 'Led Zeppelin IV (Remastered)'],
  ['Led Zeppelin', 'I', 'Led Zeppelin I'],
  ['Led Zeppelin', 'Led Zeppelin', 'S/T'],
  ['Queen', 'Greatest Hits', "Queen's Greatest Hits"],
  ['Blondie', 'Best Of', 'The Best Of Blondie'],
  ['Кино', 'Группа крови', 'Группа крови, 180 гр., переиздание'],
  ['Кино', 'Gruppa Krovi', 'Группа крови = Blood Type'],
  ['Кино', '45', 'Кино 45'],
])('by %s, %s and %s are a question in either order', (by, one, other) =>
  expect([isAsked(one, other, by), isAsked(other, one, by)]).toEqual([true, true]),
);

test.each([
  ['Led Zeppelin', 'III', 'Led Zeppelin II'],
  ['Led Zeppelin', 'Led Zeppelin', 'Led Zeppelin II (180g)'],
  ['Queen', 'Greatest Hits (Vol. 1)', 'Greatest Hits (Vol. 2)'],
  ['Queen', 'Greatest Hits LP', 'Greatest Hits II LP'],
  ['Queen', 'Live In Paris Vinyl', 'Live In Tokyo Vinyl'],
  ['Queen', 'Live 1975', 'Live 1977'],
  ['Beethoven', 'Symphony No. 5 LP', 'Symphony No. 9 LP'],
  ['Metallica', 'Load', 'Reload (2LP)'],
  ['Sigur Rós', '( )', '(Untitled)'],
])('by %s, %s and %s are two releases', (by, one, other) =>
  expect([isAsked(one, other, by), isAsked(other, one, by)]).toEqual([false, false]),
);

test('the release with the same barcode comes first', () => {
  const matcher = matcherOf([release('Peter Gabriel', 'PG', ['1']), release('Melt', 'PG', ['2'])]);
  expect(matcher.duplicatesOf(release('Peter Gabriel', 'PG', ['2'])).map(({ reason }) => reason)).toEqual([
    'same barcode',
    'same title, another barcode',
  ]);
});

const WORDS = census.surnames.split(' ').slice(2000, 2400);

test.each([
  ['X Symphony Orchestra', 'Bournemouth Symphony Orchestra', 'Bornemouth Symphony Orchestra'],
  ['John X Quartet', 'John Coltrane Quartet', 'John Coltrane'],
  ['Orquesta Sinfonica de X', 'Orquesta Sinfonica de Bilbao', 'Orquesta Sinfonica de Bilbau'],
  ['John Xson', 'John Abercrombson', 'J. Abercrombson'],
])('among 400 of "%s", a lookalike is found and few are compared', (family, stored, incoming) => {
  const compared = new Set();
  const watched = (name) => ({
    ...artist(name),
    get synonyms() {
      compared.add(name);
      return [];
    },
  });
  const matcher = matcherOf([...WORDS.map((word) => family.replace('X', word)), stored].map(watched));
  compared.clear();
  expect(matcher.duplicatesOf(artist(incoming)).map(({ name }) => name)).toContain(stored);
  matcher.duplicatesOf(artist(family.replace('X', 'Bamberg')));
  expect(compared.size).toBeLessThan(50);
});

test('initials that fit a whole crowd are still a question', () => {
  const smiths = census.men.split(' ').filter((given) => given.startsWith('j'));
  const matcher = matcherOf(smiths.map((given) => artist(`${given} Smith`)));
  expect(matcher.duplicatesOf(artist('J. Smith'))).toHaveLength(5);
});

test('the best candidates are the same in whatever order namesakes were added', () => {
  const namesakes = [...'abcdefg'].map((id) => ({ ...release('Hits', id, ['4006381333931']), id }));
  const bestOf = (names) => {
    const matcher = new Matcher();
    for (const name of names) matcher.add(name);
    return matcher.duplicatesOf(release('Gold', 'z', ['4006381333931'])).map(({ id }) => id);
  };
  expect([bestOf(namesakes), bestOf(namesakes.toReversed())]).toEqual([[...'abcde'], [...'abcde']]);
});

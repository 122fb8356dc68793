import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Matcher } from '../../shared/targets/catalogue/names/matcher.ts';
import { rowsOf } from '../support/read.ts';

function duplicates(stored, incoming, kind = 'artist') {
  const named = (entry) => ({ kind, synonyms: [], ...(typeof entry === 'string' ? { name: entry } : entry) });
  const matcher = new Matcher();
  for (const entry of [stored].flat()) matcher.add({ id: named(entry).name, ...named(entry) });
  return matcher.duplicatesOf(named(incoming));
}

test.each([
  [{ name: 'Beatles', synonyms: ['The Beatles', 'Beatles'] }, 'The Beatles', 'find_in_synonym'],
  [
    { name: 'Sony', synonyms: ['Sony Records', 'Sony Music'] },
    { name: 'Sony Music', synonyms: ['Sony Records', 'Sony Music'] },
    'exact_synonym_match',
  ],
  ['Beatles', { name: 'Fab Four', synonyms: ['beatles'] }, 'find_in_synonym'],
  ['Pink Floyd', ' PINK\u00a0 Flo\u00adyd\u200b', 'exact_match'],
])('%j and %j are %s', (stored, incoming, conflict_type) =>
  expect(duplicates(stored, incoming)).toMatchObject([{ conflict_type }]),
);

test.each([
  ['The Beatles', 'Beatles, The', /articles/],
  ['Тёплый дождь', 'Теплый дождь', /accents/],
  ['Кино', 'Kino', /alphabet/],
  ['Кино', 'Kинo', /punctuation/],
  ['Аквариум', 'Aquarium', /alphabet/],
  ['Metallica', 'Metalica', /one letter/],
  ['Bob Dylan', 'Dylan, Bob', /order/],
  ['Виктор Цой', 'В. Цой', /initials/],
  ['Виктор Цой', 'Цой В.', /initials/],
  ['Johann Sebastian Bach', 'J.S. Bach', /initials/],
  ['David Bowie', 'Bowie', /surname/],
  ['Julian Adderley', 'Julian "Cannonball" Adderley', /nickname|given/],
  ['Simon & Garfunkel', 'Paul Simon and Art Garfunkel', /surnames/],
  ['Lennon-McCartney', 'J. Lennon, P. McCartney', /surnames/],
  ['Layo & Bushwacka', 'Layo Paskin & Matthew Bushwacka B', /inside/],
  ['Paul Rodgers', 'Paul Rogers', /one letter/],
  ['Bryan Adams', 'Brian Adams', /one letter/],
  ['Johnny Cash', 'Johnny Cahs', /one letter/],
  ['Silvio Rodriguez', 'Silvio Rodriquez', /one letter/],
  ['Origin Unknown', 'Drigin Unknown', /one letter/],
  ['Johnny Harris', 'Johnnie Harris', /given/],
  ['Elvis Presley', 'Presly', /surname alone, one letter/],
  ['Ciaran McLaughlin', 'C. Mc Laughlin', /initials/],
  ['Julian "Cannonball" Adderley', 'Cannonball', /nickname/],
  ['Frank Sinatra', 'Frank Sinatra With Orchestra Accompaniment', /billing/],
  ['Air', 'Air [French Band]', /billing/],
  ['Charlatans', 'Charlatans UK', /at the end/],
  ['Hyper On Experience', 'Hyper On Exp.', /cut short/],
  ['François Kevorkian', 'François K.', /cut short/],
  ['Thomas Fehlmann', 'S. Fehlmann', /another initial/],
  ['Stevie Wonder', 'Wonder', /surname/],
  ['Carl Maria von Weber', 'Weber', /surname/],
  ['The Beatles', 'Beetles', /one letter/],
  ['DJ Shadow', 'Shadow', /articles/],
  ['Ray Conniff', 'Ray Conniff And His Orchestra & Chorus', /billing/],
  ['Paavo Siljamäki', 'Paavo Sajamaki', /two letters/],
  ['Зураб Анджапаридзе', 'Zourab Andjaparidze', /sounds/],
  ['Pyotr Tchaikovsky', 'П. Чайковский', /initials/],
  ['Юрий Шевчук', 'Ю. Шевчук', /initials/],
  ['Жанна Агузарова', 'Агузарова Ж.', /initials/],
  ['Wax Doctor', 'Waxdoctor', /punctuation/],
  ['Wild Planet', 'Wild Planet™', /punctuation/],
  ['Sutekh', 'Sutehk', /one letter/],
  ['Llorca', 'L. Llorca', /another initial/],
  ['Rabbit In The Moon', 'R.I.T.M.', /acronym/],
  ["Chris Barber's Jazz Band", 'Chris Barber And His Jazz Band', /one letter/],
  ['Slayer', 'Slayor', /one letter/],
  ['Metallica', 'Mettalicca', /two letters|sounds/],
  ['Mutabaruka', 'Mutabaraku', /two letters/],
  ['Coldcut', 'The Coldcut Collective', /inside/],
  ['Lisa Stansfield', 'L. Stransfield', /initials/],
  ['François Kevorkian', 'F. Kervokian', /initials/],
  ['Manic Street Preachers', 'Manic Stret Preachers', /one letter/],
  ['The Chemical Brothers', 'The Chemical Brothres', /one letter/],
  ['Die Ärzte', 'Ärzte', /articles/],
  ['Север', 'Север (2)', /namesake/],
  ['Beethoven', 'Ludwig van Beethoven', /full name/],
  ['Чайковский', 'Пётр Ильич Чайковский', /full name/],
  ['Count Basie', 'Count Basie and his Orchestra', /billing/],
  ['James Last Und Sein Orchester', 'James Last', /billing/],
  ['Glenn Miller And His Orchestra', 'The Glenn Miller Orchestra', /articles/],
  ['Robert Fripp', 'Bob Fripp', /given/],
  ['Clifford Brown', 'Cliff Brown', /given/],
  ['Carl Philipp Emanuel Bach', 'K.P.E. Bach', /initials/],
  ['Игорь Стравинский', 'J. Strawinsky', /initials/],
  ['Jimi Hendrix', 'J. Hendrik', /initials/],
  ['J.S. Bach', 'Johann Sebastian Bach', /initials/],
  ['Sammy Davis Jr.', 'S. Davis, Jr.', /initials/],
  ['Eddie Van Halen', 'Van Halen', /surname|inside/],
  ['Scott LaFaro', 'La Faro', /surname/],
  ['Пётр Чайковский', 'Chaikovsky', /surname/],
  ['Herbie Hancock', 'Herbie', /first word/],
  ['Electric Light Orchestra', 'The ELO', /acronym/],
  ['Gary Davis', 'Rev. Gary Davis', /articles/],
  ['Saint Etienne', 'St. Etienne Disco', /inside/],
  ['Eric B. & Rakim', 'Eric B. & Rakim Allah', /inside/],
  ['François Kevorkian', 'Francois Kervokian', /two letters/],
  ['Andy McLaughlin', 'Andrew McLoughlin', /given/],
  ['Dave Brubeck', 'Brubreck, Dave', /one letter/],
  ['Dylan, Bob', 'Dylan', /surname/],
  ['Ellington, Duke', 'Duke Ellington And His Orchestra', /billing/],
  ['Heller & Farley', "Heller N' Farley", /articles/],
  ['The Future Sound Of London', 'F.S.O.L.', /acronym/],
  ['Channel One', 'Channel 1', /articles/],
  ['Charles Pasquale', 'Paquale', /surname alone, one letter/],
  ['Skibadee', 'MC Skibadee', /billing/],
  ['Aphex Twin', 'TheAphexTwin', /billing/],
  ['Various', 'Various Artists', /Various/],
  ['Various Artists', 'Сборник', /Various/],
])('%s is similar to %s', (stored, incoming, reason) => {
  expect(duplicates(stored, incoming)).toMatchObject([
    { conflict_type: 'similar_name', reason: expect.stringMatching(reason) },
  ]);
});

test.each([
  ['Север (2)', 'Север (3)', 'artist'],
  ['John Smith', 'James Smith', 'artist'],
  ['J.S. Bach', 'J.C. Bach', 'artist'],
  ['Blur', 'Blue', 'artist'],
  ['Johnny Cash', 'J. Allan Cash', 'artist'],
  ['Corky Laing', 'k.d. lang', 'artist'],
  ['Ian Dury', 'J. Dury', 'artist'],
  ['J.J. Cale', 'John Cale', 'artist'],
  ['R. Roberts', 'Robbie Robertson', 'artist'],
  ['Smokey Robinson', 'Robin S.', 'artist'],
  ['Вера Васильева', 'В. Васильев', 'artist'],
  ['Marcel Hall', 'Marion Hall', 'artist'],
  ['George Gershwin', 'George & Ira Gershwin', 'artist'],
  ['Walter Booker', 'Walter Becker', 'artist'],
  ['Calvin Lee', 'Alvin Lee', 'artist'],
  ['Ron Carter', 'Roy Carter', 'artist'],
  ['Johnny Cash', 'Johnny Nash', 'artist'],
  ['Tony Hill', 'Tony Hall', 'artist'],
  ['Mark Bernard', 'Mary Bernard', 'artist'],
  ['Michael Johnson', 'Michelle Johnson', 'artist'],
  ['Sandy Griffith', 'Sandy Griffin', 'artist'],
  ['Paul Simon', 'Paul Simonon', 'artist'],
  ['Robert Smith', 'Bob Smith', 'artist'],
  ['Eric Bazilian', 'Eric B.', 'artist'],
  ['Rodriguez', 'Tito Rodriguez', 'artist'],
  ['Nigel Warren-Green', 'Christopher Warren-Green', 'artist'],
  ['Jimmy Dorsey And His Orchestra', 'Tommy Dorsey And His Orchestra', 'artist'],
  ['Miles Davis Septet', 'Miles Davis Sextet', 'artist'],
  ['Miles Davis All Stars', 'Miles Davis Quintet', 'artist'],
  ['Smooth Criminal', 'Criminal', 'artist'],
  ['Common Factor', 'Common', 'artist'],
  ['Paolo Conte', 'Mr. Conte', 'artist'],
  ['Dr. Phil', 'Mr. Phil', 'artist'],
  ['DJ Life', 'MC Life', 'artist'],
  ['The Shadows', 'DJ Shadow', 'artist'],
  ['Sam Bush', 'The Ambush', 'artist'],
  ['The Intruders', 'Intruder', 'artist'],
  ['Dave "Jam" Hall', 'The Jam', 'artist'],
  ['Janet Baker', 'J.J. Baker', 'artist'],
  ['Gregory D', 'Dave Gregory', 'artist'],
  ['Hungarian State Orchestra', 'Hungarian State Opera Orchestra', 'artist'],
  ['Arnold Schoenberg', 'Arnold Schoenberg Chor', 'artist'],
  ['Alessi', 'Alesso', 'artist'],
  ['Stockbridge', 'Stonebridge', 'artist'],
  ['Massimo', 'Massimo Freccia', 'artist'],
  ['Manuel Marie', 'Mario', 'artist'],
  ['Wale', 'João Do Vale', 'artist'],
  ['Silvio Rodriguez', 'Los Rodriguez', 'artist'],
  ['Mist Spectra', 'Mist', 'artist'],
  ['Miles Davis Quintet', 'Miles Davis Sextet', 'artist'],
  ['Orchestra Del Teatro Alla Scala', 'Coro Del Teatro Alla Scala', 'artist'],
  ['Luigi Madonna', 'Madonna', 'artist'],
  ['Иван Алиса', 'Алиса', 'artist'],
  ['Madonna', 'Luigi Madonna', 'artist'],
  ['Massive Attack', 'Attack', 'artist'],
  ['The Chemical Orbitals', 'Orbitals', 'artist'],
  ['Ann Lee Fox', 'Alf', 'artist'],
  ['Attila Zoller', 'AZ', 'artist'],
  ['Flow Torch', 'Torch', 'artist'],
  ['K. Rock', 'Kid Rock', 'artist'],
  ['Orchestra 100001', 'Orchestra 100022', 'artist'],
  ['Orange Krush', 'DJ Krush', 'artist'],
  ['Cypress Hill', 'K-Hill', 'artist'],
  ['Mario Parmisano', 'Mario', 'artist'],
  ['Ivan Neville', 'Seville', 'artist'],
  ['Atlantic Records', 'Atlantis Ltd', 'label'],
  ['Miles Davis', 'Miles Davis & Gil Evans', 'artist'],
  ['!!!', '???', 'artist'],
  ['Greatest Hits Vol. 1', 'Greatest Hits Vol. 2', 'item'],
  ['Led Zeppelin II', 'Led Zeppelin III', 'item'],
  ['Symphony 4A', 'Symphony 4B', 'item'],
  ['Hard Rock', 'Rock', 'style'],
])('%s is not %s', (stored, incoming, kind) => expect(duplicates(stored, incoming, kind)).toEqual([]));

test.each([
  ['Priority Records', 'Priority Records LLC', 'label'],
  ['Priority Records, Inc.', 'Priority', 'label'],
  ['ТОО «Винил»', 'Винил', 'seller'],
])('%s may be the company %s', (stored, incoming, kind) => expect(duplicates(stored, incoming, kind)).toHaveLength(1));

test('a lone surname offers its few bearers, and none of a crowd', () => {
  const smiths = ['Patti', 'Bessie', 'Elliott', 'Jimmy', 'Robert', 'Lonnie'].map((given) => `${given} Smith`);
  expect(duplicates(smiths.slice(0, 5), 'Smith')).toHaveLength(5);
  expect(duplicates(smiths, 'Smith')).toEqual([]);
});

test('the surest conflict comes first, and at most five are given', () => {
  const stored = [
    'Metalica',
    'Mettallica',
    'Metallika',
    'Metallicas',
    'The Metallica',
    { name: 'M', synonyms: ['Metallica'] },
    'metallica',
  ];
  expect(duplicates(stored, 'Metallica').map(({ name }) => name)).toEqual([
    'metallica',
    'M',
    'The Metallica',
    expect.any(String),
    expect.any(String),
  ]);
});

test('the index finds one typo wherever it falls', () => {
  const letters = fc.stringMatching(/^[a-h]{8,20}$/);
  const edits = [
    (a, b) => `${a}z${b}`,
    (a, b) => a + b.slice(1),
    (a, b) => `${a}z${b.slice(1)}`,
    (a, b) => a + b.slice(1, 2) + b[0] + b.slice(2),
  ];
  const property = fc.property(letters, fc.nat(), fc.constantFrom(...edits), (name, place, edit) => {
    const at = place % name.length;
    expect(duplicates(name, edit(name.slice(0, at), name.slice(at)), 'label')).toHaveLength(1);
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});

test('a preview of entities shows the duplicates among earlier rows', async () => {
  expect(
    await rowsOf('name,synonyms\nBeatles,The Beatles|Битлз\nБитлз,\nbeatles,', 'csv', {}, 'entities'),
  ).toMatchObject([
    { kind: 'artist', name: 'Beatles', synonyms: ['The Beatles', 'Битлз'], duplicates: [] },
    { duplicates: [{ name: 'Beatles', conflict_type: 'find_in_synonym' }] },
    { duplicates: [{ name: 'Beatles', conflict_type: 'exact_match' }] },
  ]);
});

test('a typo is found in a crowd of names with one beginning, and another number is none', async () => {
  const series = Array.from({ length: 300 }, (_, index) => `Now Thats What I Call Music ${1000 + index}`);
  const names = [
    ...series,
    'Now Thats What I Call Musik 1200',
    'Now Thats Waht I Call Music 1001',
    `${series[7]} Live`,
  ];
  const rows = await rowsOf(['name', ...names].join('\n'), 'csv', {}, 'entities');
  expect(rows.filter(({ duplicates }) => duplicates.length > 0)).toMatchObject([
    { duplicates: [{ name: series[200] }] },
    { duplicates: [{ name: series[1] }] },
    { duplicates: [{ name: series[7] }] },
  ]);
});

test('names and synonyms lose their markup', async () => {
  const csv = 'name,synonyms\n<b>Reed</b>,<i>Reed &amp; Co</i>; The Reed';
  expect(await rowsOf(csv, 'csv', {}, 'entities')).toMatchObject([
    { name: 'Reed', synonyms: ['Reed & Co', 'The Reed'] },
  ]);
});

import { expect, test } from 'vitest';
import { codeTerm } from '../../shared/search/terms.ts';
import { askedForms, formsOf, wordsOf } from '../../shared/search/word-forms.ts';

const finds = (query, text) => {
  const stored = wordsOf(text).flatMap(formsOf);
  return wordsOf(query).every((word) => askedForms(word).some((term) => stored.includes(term)));
};
const pairsOf = (text) =>
  text.split(' ').flatMap((one, _index, all) => all.filter((other) => other !== one).map((other) => [one, other]));

test.each([
  'ставка Ставки ставок ставкой ставками',
  'основа основ основы основе основами',
  'стекло стекол стёкла стеклом стеклу',
  'окно окон окна',
  'письмо писем письма',
  'кольцо колец кольцами',
  'копейка копеек копейки',
  'деньги денег деньгами',
  'день дня дней',
  'рынок рынка рынке рынков',
  'кредит кредита кредиты кредитов',
  'валюта валют валюты валютой',
  'канал канала каналы каналом',
  'автомобиль автомобили автомобилей автомобиля',
  'инфляция инфляции инфляцию инфляцией',
  'новый новая новых новыми',
  'повысил повысила повысили',
  'требовать требует требуют требовали',
  'задержать задержан задержали',
  'время времени временем времена',
  'человек человека люди людей людьми',
  'ребёнок ребёнка дети детям',
  'гражданин граждане граждан гражданами',
  'Дания Дании Данию Данией',
  'Шымкент Шымкента Шымкенте Шымкентом',
  'Астана Астанада Астанадан Астанаға',
  'Токаев Токаева Токаевым',
  'статья статьи статью статей',
  'ночь ночи ночью ночей ночам',
  'месяц месяцев месяцем',
  'лёд льда',
  'замок за́мок',
  'needle Needles',
  'child children',
  'city cities',
  'movie movies',
  'rate rates rated rating',
  'stop stops stopped stopping',
  'agree agreed agrees',
  'deny denies denied denying',
  'box boxes',
  'bus buses',
  'taxi taxis',
  'menu menus',
  'virus viruses',
  'price prices priced',
  'buy buys bought',
  'мұнай мұнайдың мұнайға мұнайы',
  'банк банктер банкке банкі банкінің банктердегі',
  'Алматы Алматыда Алматыдан Алматының',
  'бала балалар баласы балаларға',
  'көтеру көтерді көтерген көтереді',
  'Björk bjork',
])('%s are one word', (forms) => {
  expect(pairsOf(forms).filter((pair) => !finds(...pair))).toEqual([]);
});

test('other words stay apart', () => {
  const words = 'стол стул стекло стек ставка став осень основа ось мой банк бак кот кит цена центр рок рука';
  expect(pairsOf(words).filter((pair) => finds(...pair))).toEqual([]);
});

test.each([
  'Дания данным дань',
  'сталь стало',
  'Грузия груз грузин',
  'медь мёд медик',
  'города гора',
  'дом до',
  'строй страх',
  'слой слов',
  'час частей',
  'поезд поездка',
  'university universe universal',
  'organization organ',
  'news new',
  'rate rat',
  'қала қалың',
])('%s are different words', (words) => {
  expect(pairsOf(words).filter((pair) => finds(...pair))).toEqual([]);
});

test.each([
  ['теңге', 'теңгеге теңгенің теңгеден теңгемен теңгесі'],
  ['ел', 'елде елдің елдер еліміздің еліне'],
  ['су', 'суы судың суға сулар'],
  ['кітап', 'кітабы кітабым кітаптарымыздан кітаппен'],
  ['халық', 'халқы халқының халықтың'],
  ['қала', 'қаладағы қаласындағы қалаларымызға'],
  ['модель', 'моделі модельдер'],
  ['конгресс', 'конгресі конгреске'],
  ['министр', 'министрi министрлерi'],
  ['оқу', 'оқыды оқыған оқуға'],
])('the Kazakh %s finds its forms', (word, forms) => {
  expect(forms.split(' ').filter((form) => !finds(word, form))).toEqual([]);
});

test.each([
  ['КазМунайГаз', 'ҚазМұнайГаз ҚазМұнайГаздың ҚазМұнайГаза Қазмунайгаз'],
  ['КазМунайГаза', 'ҚазМұнайГаз'],
  ['Токаев', 'Тоқаев Тоқаевтың Тоқаевым'],
  ['Актау', 'Ақтау Ақтауда'],
  ['Халык', 'Халық халқының'],
  ['Темиржол', 'Теміржол Темiржолы'],
  ['Нур', 'Нұр'],
  ['ҚазМұнайГаз', 'КазМунайГаз КазМунайГаза'],
  ['Тоқаевтың', 'Токаев'],
])('%s finds the same name in the other letters', (word, forms) => {
  expect(forms.split(' ').filter((form) => !finds(word, form))).toEqual([]);
});

test.each([
  ['март', 'мәрте'],
  ['тур', 'түрлері'],
  ['қазақ', 'казак'],
  ['қол', 'көл'],
  ['түр', 'тур'],
])('%s does not find %s, which only looks like it in Russian letters', (word, other) => {
  expect(finds(word, other)).toBe(false);
});

test('a Kazakh query is not taken for the form of a shorter word', () => {
  expect([finds('теңге', 'тең'), finds('білім', 'білді'), finds('ел', 'елші')]).toEqual([false, false, false]);
  expect(finds('Халық банкі', 'Халық банкінің акциялары')).toBe(true);
});

test.each([
  ['SHVL 804', 'shvl-804'],
  ['0 77774 60012 5', '0077774600125'],
])('%s and %s are one code', (one, other) => {
  expect(codeTerm(one)).toBe(codeTerm(other));
});

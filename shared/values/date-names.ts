/** How month names begin in English, Russian and Kazakh. */
const MONTH_STEMS = [
  'jan янв қаң',
  'feb фев ақп',
  'mar мар нау',
  'apr апр сәу',
  'may май мая мам',
  'jun июн мау',
  'jul июл шіл',
  'aug авг там',
  'sep сен қыр',
  'oct окт қаз',
  'nov ноя қар',
  'dec дек жел',
];

const MONTHS = new Map(MONTH_STEMS.flatMap((stems, index) => stems.split(' ').map((stem) => [stem, index + 1])));

export function monthNumber(name: string): number | undefined {
  return MONTHS.get(name.slice(0, 3));
}

/** The days of the week in English, Russian and Kazakh, in full and cut short, as a pattern. */
export const WEEKDAY_NAME = `(?:mon|tues?|wed(?:s|nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?
  понедельник вторник сред[ау] четверг пятниц[ау] суббот[ау] воскресенье пнд? втр? срд? чтв? птн? сбт? вск?
  (?:дүй|сей|сәр|бей|жек)?сенбі жұма дс сс бс жм жс`
  .split(/\s+/)
  .join('|');

/**
 * Hours east of UTC, or a zone where the offset behind the name has changed over the years.
 * The American names are RFC 822's. Names with several meanings, such as IST, are left out.
 */
export const ZONES = new Map<string, number | string>(
  Object.entries({
    z: 0,
    ut: 0,
    utc: 0,
    gmt: 0,
    est: -5,
    edt: -4,
    cst: -6,
    cdt: -5,
    mst: -7,
    mdt: -6,
    pst: -8,
    pdt: -7,
    wet: 0,
    west: 1,
    bst: 1,
    cet: 1,
    cest: 2,
    eet: 2,
    eest: 3,
    jst: 9,
    kst: 9,
    aest: 10,
    aedt: 11,
    msd: 4,
    msk: 'Europe/Moscow',
    мск: 'Europe/Moscow',
    almt: 'Asia/Almaty',
    aqtt: 'Asia/Aqtobe',
  }),
);

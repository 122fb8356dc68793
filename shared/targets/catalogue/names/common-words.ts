/**
 * Words that are whole names of acts, or everyday words. Alone, such a word is an act of its own and not a longer name cut
 * short: Madonna is not Luigi Madonna, nor Queen Ivy Queen.
 */
export const OWN_NAMES: ReadonlySet<string> = new Set(
  `abba adele aerosmith america asia beck beyonce bjork blondie boston brandy bread cher chic chicago cream dido dion donovan drake
  eagles eminem enya europe falco genesis heart jewel journey kansas kiss lorde lulu madness madonna melanie moby nico nirvana oasis
  police prince queen rainbow rihanna rush sade sandra seal shakira sia smokie sparks sting sweet toto traffic usher
  алиса аквариум ария валерия земфира кино круиз мираж пикник слава

  acid action age air alien alpha angels animal art atomic attack audio baby bad bass beach beat beats beauty big black blood blue blues
  body bomb boy boys brain brothers bros chaos child children choir circle city club code cold collective company concept connection
  control cosmic crazy crew crystal cult dance danger dark dawn day dead death deep delta desert devil digital dirty disco division dog dogs
  double dream dreams drum dub dust earth echo eclipse electric electro element empire end energy evil experience express eye eyes face
  factory family fire flash flow flower flowers force foundation freak freedom friends funk funky fusion future galaxy gang garden ghost
  girl girls god gold golden good grand great groove happy hard head heaven heavy high holy honey hot house human ice inc infinity inner
  iron island jam jazz jungle kid kids kings lady life light lights line liquid little live logic lost love lovers lucky machine mad magic
  man mass master masters men mental metal midnight mind mission modern monkey moon motion mountain music mystery mystic nation natural
  nature neon network new night noise north ocean one orange orchestra order organ paradise party people phantom phase planet plastic
  players point posse power project pulse pure purple quartet radio rain real red revolution rhythm river rock royal savage science
  sea secret sex shadow shadows silence silent silver singers sister sisters sky sleep smoke social society solar solid sonic sons soul sound
  sounds source space spirit squad star stars state steel stereo storm strange street strings studio sugar summer sun sunshine super
  syndicate system team terror theory thunder time total toxic tribe trio twins twisted unit united unity universal urban velvet vision
  voice voices war water wave white wild wind world youth zero zone`.split(/\s+/),
);

/** These end many an act's name, and are nobody's surname. */
export const ENSEMBLES: ReadonlySet<string> = new Set(
  `band orchestra orchestre orchester orkester orquesta orkestr ensemble choir chorus singers philharmonic symphony trio quartet quintet
  sextet group combo project`.split(/\s+/),
);

const FORMS_OF_ONE_NAME = `michael mike mick mickey micky, joseph joe joey, james jim jimmy jimmie jamie, thomas tom tommy,
  robert bob bobby robbie, david dave davy, daniel danny, samuel sammy, benjamin benny, frederick freddie freddy,
  william bill billy, richard dick rick ricky, anthony tony, edward ed eddie eddy ted, andrew drew, john johnny jon,
  jonathan jonny, nicholas nick,
  charles chuck chas, lawrence larry, henry hank, kenneth ken, stephen steven steve, elizabeth liz betty, margaret maggie peggy, katherine kate,
  aleksandr sasha, dmitrii dima, mihail misha, vladimir volodya, evgenii zhenya`;

/** Pet forms that are more than the full name cut short. Each leads to all the forms of its name. */
export const GIVEN_NAME_FORMS: ReadonlyMap<string, string[]> = new Map(
  FORMS_OF_ONE_NAME.split(',').flatMap((line) => {
    const forms = line.trim().split(' ');
    return forms.map((form) => [form, forms] as const);
  }),
);

const SPACE = String.raw`[\t-\r ]*`;
const NAME = String.raw`([^\t-\r <>/!?=&"'\d.-][^\t-\r <>/="']{0,511})(?=[\t-\r />])`;
const ATTRIBUTES = String.raw`(?:${SPACE}[^\t-\r <>/="']+${SPACE}=${SPACE}(?:"[^"]*"|'[^']*')){0,200}${SPACE}`;
const CDATA = String.raw`<!\[CDATA\[[^\]]*(?:\](?!\]>)[^\]]*){0,200}\]\]>`;

/** Captures the slash of a closing tag, the name, and the slash of an empty one. */
export const TAG = new RegExp(`<(/?)${NAME}${ATTRIBUTES}(/?)>`, 'y');

/** Most tags have no attributes, and need no captures. */
export const BARE_TAG = /<[A-Za-z][\w:.-]{0,255}>/y;

/** Elements in a row that are closed and hold only text. Most of a record is such, and leaves nothing to repair. */
export const PLAIN_FIELDS = new RegExp(
  String.raw`(?:<${NAME}${ATTRIBUTES}(?:/>|>[^<]*(?:${CDATA}[^<]*){0,20}</\1>)${SPACE}){1,200}`,
  'y',
);

import type { SecretValue } from '../../base/redactor.ts';
import type { Credentials } from './credentials.ts';

type Pair = [name: string, value: string];

/** A secret may hold these beside its key. They say what to send, and open nothing. */
const SETTING =
  /^(?:accept(?:-.*)?|content-.*|user-agent|referer|origin|host|format|output|encoding|charset|lang|language|locale|fields|include|sort.*|order.*|since|from|user(?:name)?|login|.*version)$/i;
const CREDENTIAL =
  /(?:key|token|secret|pass(?:word|wd)?|pwd|auth(?:orization)?|sig(?:nature)?|session(?:_?id)?|sid|pin)$/i;
const EVERYDAY = /^(?:.{1,5}|\p{L}{1,11}|\d{1,11})$/su;
const NO_SECRET_AT_ALL = /^(?:.{0,2}|true|false|null)$/is;

/** Whether a value is shaped like a key. It is for a value whose name does not tell. */
function looksLikeKey(value: string): boolean {
  if (/[\s,@]|:\/\//.test(value)) return false;
  return value.length >= 16 || (value.length >= 8 && /\d/.test(value) && /[a-z]/i.test(value));
}

/** A server may echo any one of these: a cookie of several, a token without its scheme, the password of a login. */
function partsOfHeader([name, value]: Pair): Pair[] {
  if (/^cookie$/i.test(name))
    return [...value.matchAll(/([^\s;=]+)=([^;]*)/g)].map(([, cookie = '', text = '']) => [cookie, text]);
  const [, scheme = '', token] = /^([\w-]+) +(\S+)$/.exec(value) ?? [];
  if (!token || !/auth/i.test(name)) return [[name, value]];
  if (!/^basic$/i.test(scheme)) return [['token', token]];
  const [username = '', ...rest] = Buffer.from(token, 'base64').toString().split(':');
  const password = rest.join(':');
  // A login is often the shop's name, which its records hold. But some APIs take their key there, with a dummy password.
  const isKey = password.length <= 1 || (username.length >= 20 && looksLikeKey(username));
  return [['authorization', token], ['password', password], ...(isKey ? [['username_key', username] as Pair] : [])];
}

/** The values of a secret that would let someone in. Replacing the others, such as `format=json`, would spoil records. */
export function secretValues(credentials: Omit<Credentials, 'redactor'>): SecretValue[] {
  const { headers, query, body, signingKey, client, origin } = credentials;
  const all: Pair[] = [
    ...Object.entries(headers).flatMap(partsOfHeader),
    ...Object.entries(query),
    ...Object.entries(body),
    ['signingKey', signingKey?.replace('whsec_', '') ?? ''],
    ['clientSecret', client?.clientSecret ?? ''],
  ];
  const candidates = all
    .map(([name, value]): Pair => [name, value.trim()])
    .filter(([name, value]) => !SETTING.test(name) && !NO_SECRET_AT_ALL.test(value));
  const evident = candidates.filter(([name, value]) => CREDENTIAL.test(name) || looksLikeKey(value));
  return (evident.length > 0 ? evident : candidates).map(([name, value]) => ({
    name,
    value,
    isEveryday: EVERYDAY.test(value) || origin.includes(value.toLowerCase()),
  }));
}

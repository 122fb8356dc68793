import { failure } from '../../base/errors.ts';
import { jsonIn } from '../../base/json.ts';
import { asList } from '../../base/lists.ts';
import { Redactor } from '../../base/redactor.ts';
import { isObject, type RawValue } from '../../model/records/raw.ts';
import type { ReadServices } from '../../model/services.ts';
import { mayReceive, originOf } from './own-origin.ts';
import { secretValues } from './secret-values.ts';

export interface OAuthClient {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope: string | undefined;
}

/** What to add to requests, and the one origin that may be sent it. */
export interface Credentials {
  origin: string;
  /** The secret itself says which host it is for. */
  namesItsHost: boolean;
  headers: Record<string, string>;
  query: Record<string, string>;
  /** The values for the placeholders in a request's body. */
  body: Record<string, string>;
  /** Signs a webhook's batches, and is itself never sent. */
  signingKey?: string | undefined;
  /** For all that a server answers. */
  redactor: Redactor;
  client?: OAuthClient | undefined;
  /** With a `client`: puts a new access token in `headers` and `redactor`, if the last is about to expire or was refused. */
  renew?: ((options?: { wasRefused: boolean }) => Promise<void>) | undefined;
}

function texts(value: RawValue | undefined): Record<string, string> {
  return Object.fromEntries(Object.entries(isObject(value) ? value : {}).map(([key, text]) => [key, String(text)]));
}

function isSigningKey(value: unknown): value is string {
  return typeof value === 'string' && value.trimStart().startsWith('whsec_');
}

function clientIn(
  name: string,
  { tokenUrl, clientId, clientSecret, scope }: Record<string, RawValue | undefined>,
): OAuthClient | undefined {
  if (!tokenUrl && !clientSecret) return undefined;
  if (!clientId || !clientSecret || !URL.canParse(String(tokenUrl))) throw failure('oauth_incomplete', { name });
  const scopes = asList(scope ?? []).join(' ') || undefined;
  return { tokenUrl: String(tokenUrl), clientId: String(clientId), clientSecret: String(clientSecret), scope: scopes };
}

export function parseCredentials(name: string, secret: string, url: string): Credentials {
  const parsed = isSigningKey(secret) ? { signingKey: secret } : jsonIn(secret);
  const values = Object.entries(isObject(parsed) ? parsed : {});
  const signingKey = values.map(([, value]) => value).find(isSigningKey);
  const { username, password, token, host, ...given } = Object.fromEntries(
    values.filter(([, value]) => !isSigningKey(value)),
  );
  const [headers, query, body] = [texts(given.headers), texts(given.query), texts(given.body)];
  if (token) headers.authorization = `Bearer ${token}`;
  if (username) headers.authorization = `Basic ${Buffer.from(`${username}:${password ?? ''}`).toString('base64')}`;
  const client = clientIn(name, Object.fromEntries(values));
  if (!signingKey && !client && Object.keys({ ...headers, ...query, ...body }).length === 0) {
    throw failure('secret_empty', { name });
  }
  if (host && host !== new URL(url).hostname) {
    throw failure('secret_for_other_host', { name });
  }
  const origin = originOf(new URL(url));
  const parts = { origin, namesItsHost: Boolean(host), headers, query, body, signingKey, client };
  return { ...parts, redactor: new Redactor(secretValues(parts)) };
}

export async function credentialsFor(
  services: Omit<ReadServices, 'files'>,
  name: string,
  url: string,
): Promise<Credentials> {
  const credentials = parseCredentials(name, await services.readSecret(name), url);
  const origins = credentials.namesItsHost ? undefined : await services.originsOfSecret?.(name, credentials.origin);
  if (origins && !origins.some((origin) => mayReceive({ origin }, new URL(url))))
    throw failure('secret_bound', { name, origins: origins.join(' and '), origin: credentials.origin });
  if (credentials.client) await (await import('./oauth.ts')).signIn(credentials, credentials.client, services.network);
  return credentials;
}

import * as oauth from 'oauth4webapi';
import { messageOf, problemFor, SluiceError } from '../../base/errors.ts';
import { MEGABYTE, SECOND } from '../../base/limits.ts';
import { Redactor } from '../../base/redactor.ts';
import { memorySpool } from '../../base/spool.ts';
import type { Network } from '../../model/services.ts';
import { withoutQuery } from '../../values/link.ts';
import type { Credentials, OAuthClient } from './credentials.ts';
import { decompressed, HttpError, retryAfter, send } from './get.ts';
import { isTransient } from './retry.ts';
import { secretValues } from './secret-values.ts';

const TIMEOUT = 30 * SECOND;
/** A token is renewed when this share of its life has passed, so that it does not expire on its way. */
const USEFUL_LIFE = 0.9;

type Transport = NonNullable<oauth.ClientCredentialsGrantRequestOptions[typeof oauth.customFetch]>;

/** The library's requests go through the address check, and follow no redirect. */
function guardedFetch(network: Network): Transport {
  return async (url, { headers, body }) => {
    const sent = { method: 'POST' as const, headers, body: String(body) };
    const answer = await send(new URL(url), { network, sent }, AbortSignal.timeout(TIMEOUT));
    try {
      const text = (await memorySpool().take(decompressed(answer), MEGABYTE)).text();
      const kept = { 'content-type': 'application/json', 'retry-after': answer.headers['retry-after'] ?? '' };
      return new Response(text || null, { status: answer.statusCode, headers: kept });
    } finally {
      answer.destroy();
    }
  };
}

function failureOf(error: unknown, response: Response | undefined, url: string, redactor: Redactor): HttpError {
  const isWorded = error instanceof oauth.ResponseBodyError;
  const said = isWorded ? [error.error, error.error_description].filter(Boolean).join(': ') : undefined;
  const detail = redactor
    .message(said ?? (response && !response.ok ? `HTTP ${response.status}` : messageOf(error)))
    .slice(0, 300);
  const wait = retryAfter(response?.headers.get('retry-after') ?? '');
  const outage = new HttpError(problemFor('token_server_failed', { url, detail }), response?.status, wait);
  // Any refusal counts as a 401. As a 404 or a 400, it could pass for the end of a list.
  return isTransient(outage) ? outage : new HttpError(problemFor('token_refused', { url, detail }), 401);
}

/** Gets an access token by OAuth's client credentials grant (RFC 6749 §4.4), and makes the credentials able to get the next. */
export async function signIn(
  credentials: Credentials,
  { tokenUrl, clientId, clientSecret, scope }: OAuthClient,
  network: Network,
): Promise<void> {
  const { redactor } = credentials;
  const server = { issuer: tokenUrl, token_endpoint: tokenUrl };
  const client = { client_id: clientId };
  const options = { [oauth.customFetch]: guardedFetch(network), [oauth.allowInsecureRequests]: true };
  const ask = (way: (secret: string) => oauth.ClientAuth): Promise<Response> =>
    oauth.clientCredentialsGrantRequest(server, client, way(clientSecret), scope ? { scope } : {}, options);
  // Servers take the client's secret in a header or in the body, and few take both. The way that worked comes first.
  const ways = [oauth.ClientSecretBasic, oauth.ClientSecretPost];

  async function nextToken(): Promise<oauth.TokenEndpointResponse> {
    let response: Response | undefined;
    try {
      for (const way of [...ways]) {
        response = await ask(way);
        if (![400, 401, 403].includes(response.status)) break;
        ways.reverse();
      }
      return await oauth.processClientCredentialsResponse(server, client, response as Response);
    } catch (error) {
      if (error instanceof SluiceError) throw error;
      throw redactor.error(failureOf(error, response, withoutQuery(tokenUrl), redactor));
    }
  }

  let renewAt = 0;
  async function replaceToken(): Promise<void> {
    const askedAt = Date.now();
    const { access_token, expires_in } = await nextToken();
    renewAt = askedAt + (expires_in ?? Infinity) * SECOND * USEFUL_LIFE;
    credentials.headers.authorization = `Bearer ${access_token}`;
    credentials.redactor = new Redactor(secretValues(credentials));
  }

  let renewal: Promise<void> | undefined;
  credentials.renew = async ({ wasRefused } = { wasRefused: false }) => {
    // Requests that are made together share one renewal, since a new token may cancel the last.
    if (wasRefused || Date.now() >= renewAt)
      renewal ??= replaceToken().finally(() => {
        renewal = undefined;
      });
    await renewal;
  };
  await credentials.renew();
}

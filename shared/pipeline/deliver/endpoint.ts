import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { failure, messageOf, problemFor, SluiceError } from '../../base/errors.ts';
import { MEGABYTE, SECOND } from '../../base/limits.ts';
import { memorySpool } from '../../base/spool.ts';
import { USER_AGENT } from '../../base/version.ts';
import type { Network } from '../../model/services.ts';
import { guardedLookup } from '../../read/net/address.ts';
import type { Credentials } from '../../read/net/credentials.ts';
import { HttpError, retryAfter } from '../../read/net/get.ts';
import { withRetries } from '../../read/net/retry.ts';

export const TIMEOUT = 30 * SECOND;
const LONGEST_ANSWER = 10 * MEGABYTE;

export interface Request {
  method: 'GET' | 'POST' | 'PUT';
  /** Below the destination's address. */
  path?: string;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  body?: string;
  /** Makes a cause of the body of an error. Without it, no answer's body is read. */
  explain?(answer: string): string | undefined;
  /** For a server whose errors say more than their status. */
  refuse?(status: number, answer: string): HttpError | undefined;
}

/** How requests to a server are let in, and what must not be shown of its answers. */
export interface Access extends Partial<Pick<Credentials, 'headers' | 'query' | 'redactor' | 'renew'>> {
  /** Gives the headers to send in place of the request's own. */
  sign?(url: URL, request: Request): Promise<Record<string, string>>;
}

/** The receiver has said that it will take nothing more, so it is not tried again until a person asks. */
export class ReceiverGone extends HttpError {}

/** A destination's server. No redirect is followed, so neither rows nor credentials can be led elsewhere. */
export class Endpoint {
  /** All that messages show of the address, since a webhook's path is often its password. */
  readonly origin: string;

  constructor(
    private readonly url: string,
    private readonly network: Network,
    private readonly access: Access,
    readonly stopped: AbortSignal,
  ) {
    this.origin = new URL(url).origin;
  }

  /** Rides out a hiccup. Anything longer is left to the destination's back-off. */
  call(request: Request): Promise<string> {
    return withRetries(() => this.callOnce(request), { signal: this.stopped });
  }

  errorFor(status: number, cause: string | undefined, retryAfterMs?: number): HttpError {
    const params = { origin: this.origin, answer: cause ? `${status}: ${this.quote(cause)}` : status };
    if (status === 410) return new ReceiverGone(problemFor('receiver_gone', params), status);
    const otherwise = status < 400 ? 'receiver_redirects' : 'receiver_answered';
    const forbids = this.access.sign ? 'domain_forbids' : 'receiver_forbids';
    const key = status === 401 || status === 403 ? forbids : otherwise;
    return new HttpError(problemFor(key, params), status, retryAfterMs);
  }

  /** A server's words fit to be stored: it may quote the request that it was sent. */
  quote(text: string): string {
    return (this.access.redactor?.message(text) ?? text).slice(0, 500);
  }

  private async open(request: Request, signal: AbortSignal): Promise<IncomingMessage> {
    const { method, path, body } = request;
    const { access } = this;
    const url = new URL(this.url);
    if (path) url.pathname = url.pathname.replace(/\/*$/, path);
    for (const [name, value] of Object.entries({ ...access.query, ...request.query }))
      url.searchParams.set(name, value);
    const plain = {
      'user-agent': USER_AGENT,
      'content-type': 'application/json',
      ...access.headers,
      ...request.headers,
    };
    const headers = (await access.sign?.(url, { ...request, headers: plain })) ?? plain;
    const options = { method, headers, lookup: guardedLookup(url, this.network), signal, agent: false };
    const send = url.protocol === 'https:' ? httpsRequest : httpRequest;
    return new Promise((resolve, reject) => send(url, options, resolve).on('error', reject).end(body));
  }

  private async callOnce(request: Request): Promise<string> {
    await this.access.renew?.();
    const timeout = AbortSignal.timeout(TIMEOUT);
    let response: IncomingMessage | undefined;
    try {
      response = await this.open(request, AbortSignal.any([timeout, this.stopped]));
      const { statusCode: status = 0, headers } = response;
      const body = request.explain ? (await memorySpool().take(response, LONGEST_ANSWER)).text() : '';
      const answer = this.access.redactor?.text(body) ?? body;
      if (status >= 200 && status < 300) return answer;
      const wait = retryAfter(headers['retry-after']);
      throw request.refuse?.(status, answer) ?? this.errorFor(status, request.explain?.(answer), wait);
    } catch (error) {
      if (error instanceof SluiceError && error.code !== 'TOO_LARGE') throw error;
      const { origin } = this;
      if (timeout.aborted) throw failure('receiver_timed_out', { origin, seconds: TIMEOUT / SECOND });
      throw new HttpError(problemFor('receiver_unreachable', { origin, detail: this.quote(messageOf(error)) }));
    } finally {
      response?.destroy();
    }
  }
}

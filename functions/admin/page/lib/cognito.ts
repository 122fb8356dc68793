import * as oauth from 'oauth4webapi';
import type { Login } from './types.ts';

export type Tokens = Pick<oauth.TokenEndpointResponse, 'access_token' | 'refresh_token'>;

/** What the tab must remember while the person is on Cognito's pages. */
export interface Attempt {
  verifier: string;
  state: string;
}

const HOME = `${location.origin}/`;
const NO_SECRET = oauth.None();
const OPTIONS = { [oauth.allowInsecureRequests]: location.protocol === 'http:' };

/** The authorization code flow with PKCE. */
export class Cognito {
  private readonly server: oauth.AuthorizationServer;
  private readonly client: oauth.Client;

  constructor(private readonly login: Login) {
    this.client = { client_id: login.clientId };
    this.server = {
      issuer: login.issuer,
      token_endpoint: `${login.url}/oauth2/token`,
      revocation_endpoint: `${login.url}/oauth2/revoke`,
    };
  }

  async begin(): Promise<Attempt & { address: string }> {
    const verifier = oauth.generateRandomCodeVerifier();
    const state = oauth.generateRandomState();
    const query = new URLSearchParams({
      response_type: 'code',
      client_id: this.login.clientId,
      redirect_uri: HOME,
      // Without `openid`: the page has no use for an ID token, which a computer with a wrong clock would refuse.
      scope: this.login.scope,
      state,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    return { verifier, state, address: `${this.login.url}/oauth2/authorize?${query}` };
  }

  async finish(query: URLSearchParams, { verifier, state }: Attempt): Promise<Tokens> {
    const { server, client } = this;
    const code = oauth.validateAuthResponse(server, client, query, state);
    const answer = await oauth.authorizationCodeGrantRequest(server, client, NO_SECRET, code, HOME, verifier, OPTIONS);
    return oauth.processAuthorizationCodeResponse(server, client, answer);
  }

  /** Undefined once the sign-in has expired or been revoked. Throws if Cognito cannot say. */
  async refresh(refreshToken: string): Promise<Tokens | undefined> {
    const answer = await oauth.refreshTokenGrantRequest(this.server, this.client, NO_SECRET, refreshToken, OPTIONS);
    return answer.status === 400 ? undefined : oauth.processRefreshTokenResponse(this.server, this.client, answer);
  }

  async revoke(refreshToken: string): Promise<void> {
    await oauth.revocationRequest(this.server, this.client, NO_SECRET, refreshToken, OPTIONS);
  }

  /** Where Cognito forgets its own cookie, which would otherwise sign the same person in again. */
  logoutAddress(): string {
    return `${this.login.url}/logout?${new URLSearchParams({ client_id: this.login.clientId, logout_uri: HOME })}`;
  }
}

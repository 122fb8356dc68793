import { type Attempt, Cognito, type Tokens } from './cognito.ts';
import { serverConfig } from './config.ts';
import { redraw } from './redraw.ts';

const cognito = serverConfig.login && new Cognito(serverConfig.login);
let renewal: Promise<boolean> | undefined;
let wasRefused = false;
/** The API has accepted a token since the page was loaded, so the screen may hold the person's work. */
let isUnderWay = false;
/** While the sign-in has expired, this lets the requests that wait for a new one go on. */
let resume: ((isSignedIn: boolean) => void) | undefined;
let isForAnotherTab = false;

/** Carries Cognito's answer from the tab that it came to, to the tab that asked. Only that tab can exchange it for tokens. */
const answers = new BroadcastChannel('sluice:sign-in');

/** Tokens last as long as the tab, and no cookie carries them, so another site cannot act in the user's name. */
function keep({ access_token, refresh_token }: Tokens): void {
  sessionStorage.setItem('token', access_token);
  if (refresh_token) sessionStorage.setItem('refresh', refresh_token);
  resume?.(true);
}

export const accessToken = (): string | null => sessionStorage.getItem('token');
export const isSignedIn = (): boolean => accessToken() !== null;
export const wasTokenWrong = (): boolean => wasRefused;
export const hasExpired = (): boolean => resume !== undefined;
export const signedInForAnotherTab = (): boolean => isForAnotherTab;
export const canSignIn = (): boolean => cognito !== undefined;

export function forgetWrongToken(): void {
  wasRefused = false;
  redraw();
}

export async function signIn(): Promise<void> {
  if (!cognito) return;
  const { address, ...attempt } = await cognito.begin();
  sessionStorage.setItem('attempt', JSON.stringify({ ...attempt, hash: location.hash }));
  location.assign(address);
}

/** The address at which to sign in from another tab, since leaving this one would lose its forms and its chosen file. */
export async function signInAddress(): Promise<string | undefined> {
  if (!cognito) return undefined;
  const { address, ...attempt } = await cognito.begin();
  answers.onmessage = ({ data }: MessageEvent<string>) => exchangeCode(new URLSearchParams(data), attempt);
  return address;
}

/** Whatever goes wrong leaves the person signed out, with the button to try again. */
async function exchangeCode(query: URLSearchParams, attempt: Attempt): Promise<void> {
  await cognito?.finish(query, attempt).then(keep, console.error);
}

async function finishSignIn(query: URLSearchParams): Promise<void> {
  const attempt = JSON.parse(sessionStorage.getItem('attempt') ?? 'null');
  sessionStorage.removeItem('attempt');
  history.replaceState(null, '', `/${attempt?.hash ?? ''}`);
  if (attempt) return exchangeCode(query, attempt);
  if (!query.has('code')) return;
  isForAnotherTab = true;
  answers.postMessage(String(query));
  close();
}

async function refreshTokens(): Promise<boolean> {
  const refreshToken = sessionStorage.getItem('refresh');
  const tokens = refreshToken && (await cognito?.refresh(refreshToken));
  // The person may have signed out while the answer was on its way.
  if (!tokens || !isSignedIn()) return false;
  keep(tokens);
  return true;
}

/** False if the person signs out instead. */
async function waitForSignIn(): Promise<boolean> {
  const isBack = await new Promise<boolean>((resolve) => {
    resume = resolve;
    redraw();
  });
  resume = undefined;
  redraw();
  return isBack;
}

async function getNewToken(): Promise<boolean> {
  return (await refreshTokens()) || (isUnderWay && isSignedIn() && waitForSignIn());
}

export function noteTokenAccepted(): void {
  isUnderWay = true;
}

/** Called when the API refuses the token. Requests that fail together share one renewal, and wait for it. */
export function renew(): Promise<boolean> {
  renewal ??= getNewToken().finally(() => {
    renewal = undefined;
  });
  return renewal;
}

export function endSession(): void {
  sessionStorage.clear();
  isUnderWay = false;
  resume?.(false);
  redraw();
}

export async function signOut(): Promise<void> {
  const refreshToken = sessionStorage.getItem('refresh');
  endSession();
  if (!cognito) return;
  if (refreshToken) await cognito.revoke(refreshToken).catch(console.error);
  location.assign(cognito.logoutAddress());
}

/** A token is tried before it is kept, so that a wrong one cannot take a right one's place. */
export async function signInWith(token: string): Promise<void> {
  const headers = { authorization: `Bearer ${token}` };
  const status = /^[ -~]+$/.test(token)
    ? (await fetch('/api/openapi.json', { method: 'HEAD', headers }).catch(() => undefined))?.status
    : 401;
  wasRefused = status === 401;
  if (status === 200 || (!wasRefused && !isSignedIn())) keep({ access_token: token });
  redraw();
}

export function tokenIn(link: string): string | null {
  return new URLSearchParams(link.split('#')[1]).get('token');
}

/** `place` is where the tab was before the link was pasted into it. */
async function takeTokenFromLink(place: string): Promise<void> {
  const token = tokenIn(location.hash);
  if (!token || cognito) return;
  history.replaceState(null, '', place);
  await signInWith(token);
}

export async function startSession(): Promise<void> {
  await takeTokenFromLink('/');
  // Pasting a new link into an open tab changes only the fragment.
  addEventListener('hashchange', ({ oldURL }) => takeTokenFromLink(oldURL));
  if (cognito && location.search) await finishSignIn(new URLSearchParams(location.search));
}

import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { getRequestListener } from '@hono/node-server';
import { expect, test } from 'vitest';
import { createAdmin } from '../../functions/admin/handler.ts';
import { QUIET } from '../../infra/cli/output.ts';
import { useBrowser } from '../support/browser.ts';
import { useStore } from '../support/database.ts';
import { useServer } from '../support/server.ts';

const [store, site, cognito, open] = [await useStore(), await useServer(), await useServer(), await useBrowser()];
const login = { url: cognito.url(''), clientId: 'page', scope: 'sluice/admin' };
let validToken = 'first';
let asked;

const authenticate = (context) => (context.req.header('authorization') === `Bearer ${validToken}` ? 'ann' : undefined);
const admin = getRequestListener(
  createAdmin({
    services: async () => ({ store }),
    telemetry: QUIET,
    authenticate,
    login,
    pageFolder: 'dist/functions/admin/page',
  }).fetch,
);
for (const path of [
  '/',
  '/main.js',
  '/main.css',
  '/config.json',
  '/api/reviews',
  '/api/reviews/counts',
  '/api/reviews/pending',
  '/api/sources',
])
  site.serve(path, admin);

// A stand-in for Cognito's endpoints, which gives tokens only for the right verifier.
cognito.serve('/oauth2/authorize', (request, response) => {
  asked = Object.fromEntries(new URL(request.url, login.url).searchParams);
  response.writeHead(302, { location: `${asked.redirect_uri}?code=abc&state=${asked.state}` }).end();
});
cognito.serve('/oauth2/token', async (request, response) => {
  const { code, code_verifier = '', refresh_token } = Object.fromEntries(new URLSearchParams(await text(request)));
  const isProven =
    code === 'abc' && createHash('sha256').update(code_verifier).digest('base64url') === asked.code_challenge;
  response.writeHead(isProven || refresh_token === 'again' ? 200 : 400, { 'access-control-allow-origin': '*' });
  response.end(JSON.stringify({ access_token: validToken, refresh_token: 'again' }));
});

test('it signs in by the code flow with PKCE, and renews an expired token unnoticed', async () => {
  const page = await open(site.url('/'));
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByText('Nothing to review').waitFor();
  expect([asked, page.url()]).toMatchObject([
    { response_type: 'code', code_challenge_method: 'S256', scope: 'openid sluice/admin' },
    site.url('/'),
  ]);

  validToken = 'second';
  await page.getByRole('link', { name: 'Sources' }).click();
  await page.getByText('No sources yet').waitFor();
});

test('a code that this tab did not ask for is not exchanged', async () => {
  const before = cognito.requests.length;
  const page = await open(site.url('/?code=abc&state=forged'));
  await page.getByRole('button', { name: 'Sign in' }).waitFor();
  expect(cognito.requests).toHaveLength(before);
});

import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { afterAll, expect, inject, onTestFinished } from 'vitest';

const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');
export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 720 };

export async function useBrowser() {
  const executablePath = inject('chromium');
  if (!executablePath) throw new Error('Chromium could not be installed. Put it on PATH, or set CHROMIUM to its path.');
  const browser = await chromium.launch({
    executablePath,
    // With its GPU and network services in one process, Chromium is cheaper, but crashes once in 500 starts.
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  afterAll(() => browser.close());

  /** A page for one test, which fails if a script throws or the Content-Security-Policy is violated. */
  return async (url, options = {}) => {
    const context = await browser.newContext({
      viewport: DESKTOP,
      locale: 'en-GB',
      timezoneId: 'Asia/Almaty',
      // Drawing the spinner's frames would keep a waiting page busy.
      reducedMotion: 'reduce',
      ...options,
    });
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on(
      'console',
      (message) => /Content.Security.Policy|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    await page.locator('main').waitFor();
    return page;
  };
}

/** No serious finding from axe, and nothing wider than the window. With SCREENSHOTS set to a folder, also saves a picture. */
export async function expectAccessible(page, name) {
  await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
  const { width } = page.viewportSize();
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${width}.png` });
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(`${AXE};undefined`);
  // Describing and handing over every element that passes costs more than the checks do.
  const violations = await page.evaluate(
    async () => (await window.axe.run({ resultTypes: ['violations'] })).violations,
  );
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect({
    name,
    findings: serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    width: await page.evaluate(() => document.documentElement.scrollWidth),
  }).toEqual({ name, findings: [], width });
}

/** The next such request is carried out, but the page gets a broken connection or else a gateway's `status`. */
export function loseAnswer(page, address, status?) {
  const lose = async (route) => {
    await route.fetch();
    await (status ? route.fulfill({ status, json: { message: 'Endpoint request timed out' } }) : route.abort());
  };
  return page.route(address, lose, { times: 1 });
}

import { existsSync } from 'node:fs';
import { findOnPath } from '../../infra/local/mongod/install.ts';
import { attempt, installDebianPackages } from './debian.ts';

/** It opens and drives a page on a third of the processor time that the whole browser needs. */
const SHELL = 'chromium-headless-shell';
const onPath = () => [SHELL, 'chromium', 'chromium-browser', 'google-chrome'].map(findOnPath).find(Boolean);

async function downloaded() {
  const path = (await import('playwright-core')).chromium.executablePath();
  return existsSync(path) ? path : undefined;
}

async function installDebians() {
  await installDebianPackages(SHELL, 'fonts-liberation');
  return onPath();
}

async function downloadPlaywrights() {
  await attempt([process.execPath, 'node_modules/playwright-core/cli.js', 'install', '--no-shell', 'chromium']);
  return downloaded();
}

/** Finds a Chromium or installs one. Without any, only the browser tests fail. */
export default async function setup({ provide }) {
  const present = process.env.CHROMIUM || onPath() || (await downloaded());
  if (!present) console.error('Installing Chromium for the browser tests (once)…');
  provide('chromium', present ?? (await installDebians()) ?? (await downloadPlaywrights()));
}

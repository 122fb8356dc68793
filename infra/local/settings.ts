import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Every bundle sits one folder below dist/, and the source tree's infra/local is two below the root. */
const here = dirname(fileURLToPath(import.meta.url));
const DIST = import.meta.url.endsWith('.ts') ? resolve(here, '../../dist') : resolve(here, '..');

export function builtPath(...parts: string[]): string {
  return join(DIST, ...parts);
}

export function dataFolder(): string {
  return resolve(process.env.SLUICE_DATA || '.sluice');
}

// Lets `npm start` and `npm test` work on a fresh clone. It may import nothing that is not built into Node.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} path */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const isInstalled = modified('node_modules/.package-lock.json') >= modified('package-lock.json');
if (!isInstalled) execSync('npm ci --include=dev --ignore-scripts', { stdio: 'inherit' });
execSync('node infra/build/build.mjs', { stdio: 'inherit' });

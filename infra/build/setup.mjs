// Lets `npm start` and `npm test` work on a fresh clone. It may import nothing that is not built into Node.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

/** @param {string} path */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {string} folder */
const isInstalled = (folder) =>
  modified(`${folder}/node_modules/.package-lock.json`) >= modified(`${folder}/package-lock.json`);

if (!isInstalled('.')) execSync('npm ci --include=dev --ignore-scripts', { stdio: 'inherit' });
for (const folder of process.argv.slice(2))
  if (!isInstalled(folder)) execSync('npm ci', { cwd: folder, stdio: 'inherit' });
execSync('node infra/build/build.mjs', { stdio: 'inherit' });

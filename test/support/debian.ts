import { spawn } from 'node:child_process';
import { findOnPath } from '../../infra/local/mongod/install.ts';

/** Runs a command to its end, whatever that is. The caller looks for what it should have installed. */
export function attempt([program, ...args]) {
  return new Promise((done) =>
    spawn(program, args, { stdio: ['ignore', 2, 2] })
      .once('error', done)
      .once('close', done),
  );
}

/** Only as root, or where sudo asks for no password. */
export async function installDebianPackages(...names) {
  if (!findOnPath('apt-get')) return;
  const asRoot = process.getuid() === 0 ? [] : ['sudo', '--non-interactive'];
  const aptGet = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  // One list that cannot be updated need not stop the install.
  await attempt([...aptGet, 'update']);
  await attempt([...aptGet, 'install', '--yes', '--no-install-recommends', ...names]);
}

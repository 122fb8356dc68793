import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
import { findOnPath } from '../../infra/local/mongod/install.ts';
import { installDebianPackages } from './debian.ts';

const run = promisify(execFile);
const VERSION = '2.19';
const NOBODY = { uid: 65_534, gid: 65_534 };
const isRoot = process.getuid() === 0;

/** Installs a conda-forge package into the user's cache, once. An interrupted install leaves nothing that looks whole. */
async function installed(name, version, ...options) {
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'sluice');
  const folder = join(cache, `${name}-${version}`);
  if (existsSync(folder)) return folder;
  if (!findOnPath('micromamba')) throw new Error(`Put micromamba on PATH, which installs ${name} for these tests.`);
  console.error(`Installing ${name} ${version} into ${cache} (once)…`);
  mkdirSync(cache, { recursive: true });
  const prefix = join(mkdtempSync(`${folder}-`), 'prefix');
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  await run('micromamba', [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    prefix,
    ...channel,
    ...options,
    `${name}=${version}`,
  ]);
  renameSync(prefix, folder);
  rmSync(join(prefix, '..'), { recursive: true });
  return folder;
}

/** OpenSearch is pure Java, although conda-forge has it only for x86-64. */
async function openSearchHome() {
  if (process.env.OPENSEARCH_HOME) return process.env.OPENSEARCH_HOME;
  return join(await installed('opensearch', VERSION, '--platform', 'linux-64', '--no-deps'), 'libexec/opensearch');
}

async function java() {
  if (!findOnPath('java')) await installDebianPackages('default-jre-headless');
  if (!findOnPath('java')) throw new Error('Java could not be installed. Put version 17 or 21 on PATH.');
  return findOnPath('java');
}

/** A real OpenSearch on loopback, for one test file. */
export async function useOpenSearch() {
  const [original, program] = await Promise.all([openSearchHome(), java()]);
  // A copy, because it refuses to run as root, and nobody else can read root's cache.
  const home = mkdtempSync(join(tmpdir(), 'sluice-opensearch-'));
  for (const part of ['bin', 'config', 'lib', 'modules'])
    cpSync(join(original, part), join(home, part), { recursive: true, dereference: true });
  for (const part of ['plugins', 'logs']) mkdirSync(join(home, part));
  if (isRoot) await run('chown', ['-R', String(NOBODY.uid), home]);

  const properties = {
    'java.security.manager': 'allow',
    'log4j2.disable.jmx': true,
    'opensearch.path.home': home,
    'opensearch.path.conf': join(home, 'config'),
    'opensearch.distribution.type': 'tar',
  };
  const settings = {
    'discovery.type': 'single-node',
    'network.host': '127.0.0.1',
    'http.port': 0,
    'transport.port': 0,
    'cluster.routing.allocation.disk.threshold_enabled': false,
  };
  const flags = (prefix, values) => Object.entries(values).map(([name, value]) => `${prefix}${name}=${value}`);
  const quickStart = ['-Xmx512m', '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC'];
  const main = ['-cp', join(home, 'lib/*'), 'org.opensearch.bootstrap.OpenSearch'];
  const server = spawn(program, [...quickStart, ...flags('-D', properties), ...main, ...flags('-E', settings)], {
    cwd: home,
    stdio: ['ignore', 'pipe', 'pipe'],
    ...(isRoot && NOBODY),
  });
  const exited = once(server, 'exit');
  const kill = () => server.kill('SIGKILL');
  process.once('exit', kill);
  afterAll(async () => {
    kill();
    await exited;
    rmSync(home, { recursive: true, force: true });
  });

  const log = [];
  const host = await new Promise((resolve, reject) => {
    for (const input of [server.stdout, server.stderr]) {
      createInterface({ input }).on('line', (line) => {
        log.push(line);
        const address = /HttpServerTransport.*publish_address \{(.+?)\}/.exec(line)?.[1];
        if (address) resolve(address);
      });
    }
    exited.then(() => reject(new Error(`OpenSearch did not start:\n${log.slice(-30).join('\n')}`)), reject);
  });
  const url = `http://${host}`;
  const call = async (method, path, body) => {
    const headers = { 'content-type': 'application/json' };
    return (await fetch(url + path, { method, headers, body: body && JSON.stringify(body) })).json();
  };
  await call('GET', '/_cluster/health?wait_for_status=green');

  const search = async (index, request = {}) => {
    await call('POST', `/${index}/_refresh`);
    return call('POST', `/${index}/_search`, { size: 1000, ...request });
  };
  const documents = async (index, query) => (await search(index, { query })).hits.hits.map(({ _source }) => _source);
  return { host, url, call, search, documents };
}

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MongoClient, MongoServerError } from 'mongodb';
import { makePrivateFolder } from '../private-folder.ts';
import { type Access, ensurePassword, ensureUser, memberUri, passwordPath } from './access.ts';
import type { Command } from './install.ts';

const REPLICA_SET = 'sluice';
const NOT_YET_INITIALIZED = 94;
const START_TIME = 120_000;
const STOP_TIME = 30_000;

const PARAMETERS = {
  // Otherwise anyone on this machine could make the first user.
  enableLocalhostAuthBypass: false,
  // The least allowed. Stretching a long random password only slows each connection.
  scramIterationCount: 5000,
  scramSHA256IterationCount: 5000,
  diagnosticDataCollectionEnabled: false,
  shutdownTimeoutMillisForSignaledShutdown: 0,
};

export interface Mongod extends Access {
  process: ChildProcess;
  /** Now and then mongod hangs as it shuts down. After `patience` it is killed, and the next start reads its journal. */
  stop(patience?: number): Promise<void>;
}

async function freePort(preferred: number): Promise<number> {
  const probe = createServer().listen(preferred, '127.0.0.1');
  try {
    await once(probe, 'listening');
  } catch (error) {
    if (preferred === 0) throw error;
    return freePort(0);
  }
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Transactions need a replica set. Its one member is named by port, which may have changed since the last start. */
async function isPrimary(client: MongoClient, port: number): Promise<boolean> {
  const admin = client.db('admin');
  if ((await admin.command({ hello: 1 })).isWritablePrimary) return true;
  const members = [{ _id: 0, host: `127.0.0.1:${port}` }];
  try {
    const { config } = await admin.command({ replSetGetConfig: 1 });
    if (config.members[0].host !== members[0]?.host)
      await admin.command({ replSetReconfig: { ...config, members }, force: true });
  } catch (error) {
    if (!(error instanceof MongoServerError) || error.code !== NOT_YET_INITIALIZED) throw error;
    await admin.command({ replSetInitiate: { _id: REPLICA_SET, members } });
  }
  return false;
}

async function isReady(access: Access): Promise<boolean> {
  // Until it is up any command may fail, and a client that failed to connect cannot be used again.
  const client = new MongoClient(memberUri(access), { serverSelectionTimeoutMS: 300 });
  try {
    if (!(await isPrimary(client, access.port))) return false;
    await ensureUser(client, access.password);
    return true;
  } catch {
    return false;
  } finally {
    await client.close();
  }
}

function commandLine(folder: string, port: number): string[] {
  return [
    `--dbpath=${join(folder, 'db')}`,
    `--port=${port}`,
    '--bind_ip=127.0.0.1',
    '--nounixsocket',
    '--quiet',
    `--replSet=${REPLICA_SET}`,
    '--oplogSize=256',
    '--wiredTigerCacheSizeGB=0.5',
    `--keyFile=${passwordPath(folder)}`,
    ...Object.entries(PARAMETERS).flatMap(([name, value]) => ['--setParameter', `${name}=${value}`]),
  ];
}

export async function startMongod(
  [program, ...prefix]: Command,
  folder: string,
  signal?: AbortSignal,
): Promise<Mongod> {
  await makePrivateFolder(folder);
  await mkdir(join(folder, 'db'), { recursive: true });
  const portFile = join(folder, 'port');
  const port = await freePort(Number(await readFile(portFile, 'utf8').catch(() => 0)));
  await writeFile(portFile, String(port));
  const access = { port, password: await ensurePassword(folder) };

  const logPath = join(folder, 'mongod.log');
  const log = openSync(logPath, 'w');
  const child = spawn(program, [...prefix, ...commandLine(folder, port)], { stdio: ['ignore', log, log] });
  closeSync(log);
  let running = true;
  const exited = new Promise<void>((resolve) => child.once('close', resolve).once('error', resolve)).then(() => {
    running = false;
  });
  const stop = (patience: number = STOP_TIME): Promise<void> => {
    child.kill();
    const timer = setTimeout(() => child.kill('SIGKILL'), patience);
    return exited.finally(() => clearTimeout(timer));
  };

  const deadline = Date.now() + START_TIME;
  while (running && !signal?.aborted && Date.now() < deadline) {
    if (await isReady(access)) return { ...access, process: child, stop };
    await sleep(100);
  }
  await stop();
  throw new Error(`mongod did not start; ${logPath} says why`);
}

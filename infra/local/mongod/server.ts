import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MongoClient, MongoServerError } from 'mongodb';
import type { Command } from './install.ts';

const REPLICA_SET = 'sluice';
const NOT_YET_INITIALIZED = 94;
const START_TIME = 120_000;

export interface Mongod {
  port: number;
  process: ChildProcess;
  stop(): Promise<void>;
}

export function localUri(port: number, database: string): string {
  return `mongodb://127.0.0.1:${port}/${database}?directConnection=true`;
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

export async function startMongod(
  [program, ...prefix]: Command,
  folder: string,
  signal?: AbortSignal,
): Promise<Mongod> {
  const [data, logPath, portFile] = ['db', 'mongod.log', 'port'].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ];
  await mkdir(data, { recursive: true });
  const port = await freePort(Number(await readFile(portFile, 'utf8').catch(() => 0)));
  await writeFile(portFile, String(port));

  const log = openSync(logPath, 'w');
  const options = ['--dbpath', data, '--port', String(port), '--bind_ip', '127.0.0.1', '--nounixsocket', '--quiet'];
  const tuning = [
    '--oplogSize',
    '256',
    '--wiredTigerCacheSizeGB',
    '0.5',
    '--setParameter',
    'diagnosticDataCollectionEnabled=false',
  ];
  const promptExit = ['--setParameter', 'shutdownTimeoutMillisForSignaledShutdown=0'];
  const child = spawn(program, [...prefix, ...options, '--replSet', REPLICA_SET, ...tuning, ...promptExit], {
    stdio: ['ignore', log, log],
  });
  closeSync(log);
  let running = true;
  const exited = new Promise<void>((resolve) => child.once('close', resolve).once('error', resolve)).then(() => {
    running = false;
  });
  const stop = (): Promise<void> => {
    child.kill();
    return exited;
  };

  for (
    const deadline = Date.now() + START_TIME;
    running && !signal?.aborted && Date.now() < deadline;
    await sleep(100)
  ) {
    // Until it is up any command may fail, and a client that failed to connect cannot be used again.
    const client = new MongoClient(localUri(port, 'admin'), { serverSelectionTimeoutMS: 300 });
    const isReady = await isPrimary(client, port).catch(() => false);
    await client.close();
    if (isReady) return { port, process: child, stop };
  }
  await stop();
  throw new Error(`mongod did not start; ${logPath} says why`);
}

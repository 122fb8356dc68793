import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MongoClient } from 'mongodb';
import { memberUri } from '../../infra/local/mongod/access.ts';
import { attachToMongod } from '../../infra/local/mongod/attach.ts';
import { Resources } from '../../infra/local/resources.ts';
import { fastMongodCommand } from './box64.ts';
import { makeCertificate } from './certificate.ts';

/** Those of a free or Flex Atlas cluster, as far as mongod can be given them. */
const ATLAS_LIMITS = [
  `internalQueryMaxBlockingSortMemoryUsageBytes=${32 * 2 ** 20}`,
  'allowDiskUseByDefault=false',
  'internalPipelineLengthLimit=50',
].map((limit) => `--setParameter=${limit}`);

/** Upkeep that throwaway data does not need. None of it changes what a command answers. */
const LESS_UPKEEP = [
  '--slowms=60000',
  '--syncdelay=300',
  '--wiredTigerJournalCompressor=none',
  '--wiredTigerEngineConfigString=cache_size=2G',
  '--setParameter=enableFlowControl=false',
  '--setParameter=storageEngineConcurrencyAdjustmentAlgorithm=fixedConcurrentTransactions',
];

/** The dumps of old formats hold dates that have passed or soon will, and their rows must not expire in mid-test. */
const NO_EXPIRY = '--setParameter=ttlMonitorEnabled=false';

/** The data ends with the run, so a write need not wait for the disk. */
async function acknowledgeFromMemory(access) {
  const client = new MongoClient(memberUri(access));
  try {
    const admin = client.db('admin');
    const { config } = await admin.command({ replSetGetConfig: 1 });
    const next = { ...config, version: config.version + 1, writeConcernMajorityJournalDefault: false };
    await admin.command({ replSetReconfig: next });
    // Until something is written, the change counts as unacknowledged, and the first test would wait up to 20 s for it.
    await admin.command({ appendOplogNote: 1, data: { note: 'reconfigured' } });
  } finally {
    await client.close();
  }
}

/**
 * One real mongod for the whole run. Each test file has a database of its own on it. It offers TLS without
 * requiring it, so only the tests that ask for it pay for the handshake.
 *
 * With TEST_MONGOD_FOLDER, runs share the mongod and the spare databases in that folder, and start sooner.
 */
export default async function setup({ provide }) {
  const kept = process.env.TEST_MONGOD_FOLDER;
  const folder = kept ?? (await mkdtemp(join(tmpdir(), 'sluice-test-')));
  const resources = new Resources();
  if (kept) await mkdir(kept, { recursive: true, mode: 0o700 });
  else resources.add(() => rm(folder, { recursive: true, force: true }));

  const certificatePath = join(folder, 'certificate.pem');
  const keyPath = join(folder, 'key.pem');
  if (!existsSync(keyPath)) {
    const { certificate, key } = makeCertificate();
    await writeFile(certificatePath, certificate);
    await writeFile(keyPath, certificate + key);
  }
  const tls = [
    '--tlsMode=allowTLS',
    `--tlsCertificateKeyFile=${keyPath}`,
    `--tlsCAFile=${certificatePath}`,
    '--tlsAllowConnectionsWithoutCertificates',
  ];
  const command = async (say) => [
    ...(await fastMongodCommand(say)),
    ...tls,
    ...ATLAS_LIMITS,
    ...LESS_UPKEEP,
    NO_EXPIRY,
  ];
  const access = await attachToMongod(resources, folder, console.error, command);
  if (!kept) await acknowledgeFromMemory(access);
  provide('mongod', access);
  provide('certificatePath', certificatePath);
  return () => resources.close();
}

import { chmod, lstat, mkdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { failureOf, messageOf } from '../../shared/base/errors.ts';
import { LOCAL_MESSAGES } from './messages.ts';

const OWNER_ONLY = 0o700;

/** Makes the folder, or takes the one that is there, and closes it to every other user of the machine. */
export async function makePrivateFolder(path: string): Promise<void> {
  try {
    await mkdir(path, { recursive: true, mode: OWNER_ONLY });
    await chmod(path, OWNER_ONLY);
  } catch (error) {
    throw failureOf(LOCAL_MESSAGES.folder_not_private, { path, detail: messageOf(error) });
  }
}

/** This user's folder among the temporary files, where anyone else could have taken the name first. */
export async function privateTemporaryFolder(): Promise<string> {
  const user = process.getuid?.() ?? 0;
  const path = join(tmpdir(), `sluice-user-${user}`);
  await mkdir(path, { recursive: true, mode: OWNER_ONLY });
  if ((await lstat(path)).uid === user) return path;
  throw failureOf(LOCAL_MESSAGES.folder_of_another, { path });
}

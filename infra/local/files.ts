import { type FileHandle, open, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { failureOf } from '../../shared/base/errors.ts';
import { DAY, MEGABYTE, RETENTION_DAYS } from '../../shared/base/limits.ts';
import type { Files, UploadTicket } from '../../shared/model/services.ts';
import { missingUpload } from '../../shared/model/uploads.ts';
import { LOCAL_MESSAGES } from './messages.ts';
import { makePrivateFolder } from './private-folder.ts';

/** One buffer serves for all parts: a new one for each would cost a large file a dozen full garbage collections. */
async function* partsOf(file: FileHandle): AsyncGenerator<Buffer> {
  const buffer = Buffer.allocUnsafeSlow(MEGABYTE / 2);
  try {
    for (let part = await file.read(buffer); part.bytesRead > 0; part = await file.read(buffer))
      yield buffer.subarray(0, part.bytesRead);
  } finally {
    await file.close();
  }
}

/** A file that a user named on the command line. Each part is valid only until the next is asked for. */
export async function openUserFile(path: string): Promise<AsyncIterable<Buffer>> {
  const file = await open(path).catch(() => undefined);
  const stats = await file?.stat();
  if (file && stats && !stats.isDirectory()) return partsOf(file);
  await file?.close();
  throw failureOf(LOCAL_MESSAGES.no_such_file, { path });
}

/** A folder in place of the upload bucket. */
export class LocalFiles implements Files {
  /** Keys that have been handed out and not yet used. They are unguessable, and stand in for S3's signature. */
  readonly tickets = new Set<string>();

  constructor(private readonly folder: string) {}

  async ticket(key: string): Promise<UploadTicket> {
    this.tickets.add(key);
    return { url: '/files', fields: { key } };
  }

  async write(key: string, content: AsyncIterable<Buffer> | Buffer[]): Promise<void> {
    await this.dropExpired();
    await writeFile(join(this.folder, key), content);
  }

  remove(key: string): Promise<void> {
    return rm(join(this.folder, key), { force: true });
  }

  read(key: string): Promise<AsyncIterable<Buffer>> {
    return openUserFile(join(this.folder, key)).catch(() => Promise.reject(missingUpload()));
  }

  private async dropExpired(): Promise<void> {
    const uploads = join(this.folder, 'uploads');
    await makePrivateFolder(uploads);
    for (const path of (await readdir(uploads)).map((name) => join(uploads, name))) {
      const { mtimeMs = Infinity } = (await stat(path).catch(() => undefined)) ?? {};
      if (mtimeMs < Date.now() - RETENTION_DAYS * DAY) await rm(path, { force: true });
    }
  }
}

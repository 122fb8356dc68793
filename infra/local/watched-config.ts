import { statSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { handleDeploy } from '../../functions/deploy/handler.ts';
import { failureOf, formatProblem, problemOf, SluiceError } from '../../shared/base/errors.ts';
import type { Eventually } from '../../shared/base/turns.ts';
import type { Destination } from '../../shared/model/destination.ts';
import type { SourceServices } from '../../shared/model/services.ts';
import type { Source } from '../../shared/model/source.ts';
import { listSources } from '../../shared/operations/sources/registry.ts';
import { hasRows } from '../../shared/store/ledger.ts';
import { describeTarget } from '../../shared/targets/lookup.ts';
import { destinationsFileAt, sourcesAt, USUAL_DESTINATIONS } from '../config-files.ts';
import { readDestinationsFile } from '../destinations-file.ts';
import { FILE_MESSAGES } from '../messages.ts';

export interface ConfigPaths {
  sources: string;
  destinations?: string | undefined;
}

interface Definitions {
  sources: Source[];
  /** Null if there is no file. That removes nothing, since a forgotten flag would end the addresses of feeds for good. */
  destinations: Destination[] | null;
}

function destinationsAt(path: string | undefined): Definitions['destinations'] {
  return destinationsFileAt(path) ? readDestinationsFile(path) : null;
}

/** The files of sources and destinations of a running stack, which are applied again whenever they are edited. */
export class WatchedConfig {
  private good: Definitions = { sources: [], destinations: null };
  /** The files' sizes and times when they were last applied, and when they were last looked at. */
  private applied: string;
  private seen: string;

  private constructor(private readonly paths: ConfigPaths) {
    this.applied = this.seen = this.stamp();
  }

  /** Throws if a file is broken. */
  static async read(paths: ConfigPaths): Promise<WatchedConfig> {
    const config = new WatchedConfig(paths);
    config.good = { sources: await sourcesAt(paths.sources), destinations: destinationsAt(paths.destinations) };
    return config;
  }

  /** A forgotten `--sources` must not empty the catalogue. So only the file that sources came from removes those that list rows. */
  async applyFirst(services: SourceServices, dataFolder: string): Promise<void> {
    const [path, noted] = [resolve(this.paths.sources), join(dataFolder, 'sources-file')];
    const earlier = await readFile(noted, 'utf8').catch(() => path);
    const ids: string[] = [];
    for (const { id, managed, target } of earlier === path ? [] : await listSources(services.store)) {
      if (!managed || this.good.sources.some((source) => source.id === id)) continue;
      const isShared = services.store.collections[describeTarget(target).collection]?.shared;
      if (!isShared && (await hasRows(services.store, { sourceId: id, target }))) ids.push(id);
    }
    if (ids.length > 0) throw failureOf(FILE_MESSAGES.other_sources_file, { ids, earlier, path });
    await this.apply(services);
    await mkdir(dataFolder, { recursive: true, mode: 0o700 });
    await writeFile(noted, path);
  }

  apply(services: SourceServices, { sources, destinations }: Definitions = this.good): Promise<void> {
    return handleDeploy(services, sources, destinations);
  }

  /**
   * To be called every so often. Asking, unlike being told, also sees a file that an editor or git has replaced.
   * An edit counts once two calls have found it the same, since a half-written file would remove the sources that it lacks.
   * Calls must not overlap.
   */
  async applyEdits(services: SourceServices, say: (message: string) => void): Promise<void> {
    const [earlier, stamp] = [this.seen, this.stamp()];
    this.seen = stamp;
    if (stamp !== earlier || stamp === this.applied) return;
    // A file of destinations that has gone is more likely a slip than a wish to have none.
    const destinations = this.paths.destinations ?? (this.good.destinations?.length ? USUAL_DESTINATIONS : undefined);
    await this.take(services, 'sources', () => sourcesAt(this.paths.sources), say);
    await this.take(services, 'destinations', () => destinationsAt(destinations), say);
    this.applied = stamp;
  }

  /** Throws only for a fault that may pass, such as the database's. The next call then tries again. */
  private async take<Kind extends keyof Definitions>(
    services: SourceServices,
    kind: Kind,
    read: () => Eventually<Definitions[Kind]>,
    say: (message: string) => void,
  ): Promise<void> {
    let edited: Definitions | undefined;
    try {
      edited = { ...this.good, [kind]: await read() };
      // As text, since the order of a source's expressions counts.
      if (JSON.stringify(edited) === JSON.stringify(this.good)) return;
      await this.apply(services, edited);
      this.good = edited;
      say(`Applied the edited ${kind}: ${edited[kind]?.length ?? 0} in the file.`);
    } catch (error) {
      if (!(error instanceof SluiceError)) throw error;
      // Some faults show only against the database, when a part of the edit is already in it.
      if (edited) await this.apply(services);
      say(`${formatProblem(problemOf(error))}\nThe last good ${kind} stay in force.`);
    }
  }

  private stamp(): string {
    const stats = [this.paths.sources, this.paths.destinations ?? USUAL_DESTINATIONS].map((path) =>
      statSync(path, { throwIfNoEntry: false }),
    );
    return stats.map((file) => file && `${file.ino} ${file.size} ${file.mtimeMs} ${file.ctimeMs}`).join();
  }
}

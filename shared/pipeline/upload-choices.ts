import { differingKeys, withOnly, without, withoutChange } from '../base/compare.ts';
import type { RunRow, Upload } from '../model/rows/run.ts';
import type { SourceRow } from '../model/rows/source.ts';
import type { ReadServices } from '../model/services.ts';
import type { Config, Source } from '../model/source.ts';
import type { Tx } from '../model/store.ts';
import { typeOfUpload } from '../read/file-type.ts';
import { ignoredSettings, remapAfter } from '../targets/lookup.ts';

/** A seller's next file may be saved by another program, so these are never kept for it. */
const OF_ONE_FILE = ['encoding', 'delimiter'];

function withChoices(config: Config, { choices, forget = [] }: Upload): Config {
  return { ...without(config, forget), ...choices };
}

/** Leaves out the settings of its usual type: a saved sheet is nothing to warn of when this week's file is CSV. */
export function withType<Given extends Source>(source: Given, type: string): Given {
  if (type === source.type) return source;
  return { ...source, type, config: without(source.config, ignoredSettings({ ...source, type })) };
}

/** A source as one uploaded file is read: with that file's type, and with what was chosen for it. */
export async function sourceForUpload(services: ReadServices, source: SourceRow, upload: Upload): Promise<SourceRow> {
  const type = upload.type ?? (await typeOfUpload(services, upload.key, source.type));
  const config = withChoices(source.config, upload);
  const remap = remapAfter(source, { ...source, config }, source.state.remap);
  return withType({ ...source, config, state: { ...source.state, remap } }, type);
}

/**
 * Keeps an import's choices for the source's next file, as a part of its run. A source with an address, or from
 * sources.yaml, keeps none: its settings describe another file.
 */
export async function keepChoices({ store, session }: Tx, source: SourceRow, { _id, upload }: RunRow): Promise<void> {
  if (!upload) return;
  const lasting = { ...upload, choices: without(upload.choices ?? {}, OF_ONE_FILE) };
  const config = source.managed || source.config.url ? source.config : withChoices(source.config, lasting);
  // The rows now have the identities that this file's choices gave them.
  const remap = remapAfter({ config: withChoices(source.config, upload) }, { ...source, config }, undefined);
  if (remap === 'identity')
    await store.sources.updateOne({ _id: source._id }, { $set: { 'state.remap': remap } }, { session });

  const changed = differingKeys(source.config, config);
  if (changed.length === 0) return;
  await store.sources.updateOne({ _id: source._id }, { $set: { config, updated_at: new Date() } }, { session });
  const settings = { before: withOnly(source.config, changed), after: withOnly(config, changed) };
  await store.runs.updateOne({ _id }, { $set: { saved_settings: settings } }, { session });
}

/** Takes back the settings that a run saved, but for those that someone has changed since. */
export async function restoreSettings({ store, session }: Tx, source: SourceRow, run: RunRow): Promise<void> {
  if (!run.saved_settings) return;
  const config = withoutChange(source.config, run.saved_settings);
  const remap = remapAfter(source, { ...source, config }, source.state.remap);
  const restored = { config, updated_at: new Date(), 'state.remap': remap };
  await store.sources.updateOne({ _id: source._id }, { $set: restored }, { session });
}

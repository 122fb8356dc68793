import { api } from '../lib/api.ts';
import type { SourceInfo } from '../lib/use-sources.ts';

export function canPause({ schedule, enabled }: SourceInfo): boolean {
  return Boolean(schedule) || !enabled;
}

export function setPaused({ id }: SourceInfo, paused: boolean): Promise<unknown> {
  return api(`POST /sources/:id/${paused ? 'pause' : 'resume'}`, { id });
}

/** Sends only these keys and settings, so that another person's edit of the others stays. An undefined setting is taken out. */
export function editSource(id: string, keys: object, config: Record<string, unknown>): Promise<unknown> {
  const forget = Object.keys(config).filter((key) => config[key] === undefined);
  return api('POST /sources/:id/edit', { id, body: { set: { ...keys, config }, forget } });
}

import type { SourceWithRuns } from '../../api/sources.ts';
import type { Wire } from './api.ts';
import { type Paged, usePaged } from './hooks.ts';

export type SourceInfo = Wire<SourceWithRuns>;

export function useSources(): Paged<SourceInfo> {
  return usePaged<SourceWithRuns>('/sources', { limit: '200' });
}

import type { SOURCE_FAILURES } from '../../../../shared/base/english/sources.ts';

export const RUSSIAN_SOURCE_FAILURES: Record<keyof typeof SOURCE_FAILURES, [string, string]> = {};

export const SOURCE_PHRASES = {};

import type { ErrorCode } from '../errors.ts';

/** Why a source cannot be saved or removed. */
export const SOURCE_FAILURES = {} as const satisfies Record<string, [ErrorCode, string, string]>;

import { setFlagsFromString } from 'node:v8';
import { MEGABYTE } from './limits.ts';

/**
 * V8 trades memory for time: it lets garbage grow to several times what is live. With a million records live, that is
 * most of a process's memory. These flags are read at each collection, so they can be set once the need is known.
 * The first costs almost nothing. The second costs up to a fifth of the time, and waits for a read that needs it.
 */
const FLAGS = [
  { beyond: 32 * MEGABYTE, flag: '--semi-space-growth-factor=1' },
  { beyond: 256 * MEGABYTE, flag: '--heap-growing-percent=40' },
];

/** Called as a read grows from one size to another. */
export function keepHeapTight(fromBytes: number, toBytes: number): void {
  for (const { beyond, flag } of FLAGS) if (fromBytes <= beyond && toBytes > beyond) setFlagsFromString(flag);
}

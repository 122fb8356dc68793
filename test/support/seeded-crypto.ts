import { vi } from 'vitest';

/** Stands in for node:crypto. After `seedIds`, the ids that it gives follow from the seed, so that a history repeats exactly. */
const real = await vi.importActual('node:crypto');
let sequence;

export function seedIds(seed) {
  sequence = { seed, made: 0 };
}

function randomBytes(size) {
  if (!sequence) return real.randomBytes(size);
  return real.hash('sha256', `${sequence.seed} ${sequence.made++}`, 'buffer').subarray(0, size);
}

export const seededCrypto = { ...real, randomBytes, randomUUID: () => randomBytes(16).toString('hex') };

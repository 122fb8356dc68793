import { Resources } from '../local/resources.ts';

/** What the one command of this process has opened. `main.ts` closes it. */
export const resources = new Resources();

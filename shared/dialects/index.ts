import type { DialectName } from '../records/raw.ts';
import { atom } from './atom.ts';
import { generic } from './generic.ts';
import { google } from './google.ts';
import { jsonfeed } from './json-feed.ts';
import { plain } from './plain.ts';
import { product } from './product.ts';
import { rss } from './rss.ts';
import type { Dialect } from './types.ts';
import { yml } from './yml.ts';

export const DIALECTS: Record<DialectName, Dialect> = { rss, atom, yml, google, generic, jsonfeed, product, plain };

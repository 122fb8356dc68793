import type { Target } from '../types.ts';
import { usualColumns, usualHints } from '../usual-columns.ts';
import { type IncomingArticle, identifyArticle, normaliseArticle } from './article.ts';
import { writeArticles } from './write.ts';

export const target: Target<IncomingArticle> = {
  chunkRecords: 500,
  prunesByDefault: false,
  hints: usualHints,
  identify: identifyArticle,
  normalise: normaliseArticle,
  write: writeArticles,
  prepareStore: async (store) => (await import('./indexes.ts')).ensureArticleIndexes(store),
  previewer: () => (article) => article.item,
  columnsUsed: usualColumns,
};

import type { Target } from '../../model/target.ts';
import { usualColumns, usualHints } from '../usual-columns.ts';
import { ARTICLE_CLUES, draftArticle, type IncomingArticle, identifyArticle, normaliseArticle } from './article.ts';
import { saveLatestArticles } from './quiet.ts';
import type { MarketItem } from './rows.ts';

// What needs the database driver is loaded on first use, so that a preview starts without it.
export const target: Target<IncomingArticle> = {
  chunkRecords: 500,
  hints: {
    ...usualHints,
    // A web page is one article, unless the source's selectors pick a list out of it.
    async readWith(file, options, read, { isWebPage }) {
      if (!isWebPage || options.settings.selectors?.item) return read(file, options);
      return (await import('./full-text/read-page.ts')).readArticlePage(file, options);
    },
  },
  wantsLatestOnly: true,
  clueNames: ARTICLE_CLUES,
  identify: identifyArticle,
  draft: draftArticle,
  normalise: normaliseArticle,
  // Its stored category is the source's, and a filter on that would take all or nothing.
  filterable: ({ item, categories }) => ({
    ...item,
    feed_categories: categories,
    category: categories,
    tags: categories,
  }),
  supplier: async (context) =>
    context.source.config.fullText ? new (await import('./full-text/supplier.ts')).PageSupplier(context) : undefined,
  write: async (tx, entries, batch) => (await import('./write.ts')).writeArticles(tx, entries, batch),
  prepareStore: async (store) => (await import('./indexes.ts')).ensureArticleIndexes(store),
  async tidyStore(store, sources) {
    await (await import('./stories/stories.ts')).dropOldSignatures(store);
    await saveLatestArticles(
      store,
      sources.filter(({ target }) => target === 'news'),
    );
  },
  followSource: async (store, mapping, deadline) =>
    (await import('./source-edits.ts')).followSource(store, mapping, deadline),
  afterUndo: async (tx, undone) => (await import('./after-undo.ts')).settleAfterUndo(tx, undone),
  previewer: () => ({ annotate: (article) => article.item }),
  withStories: async (shown) => (await import('./stories/preview.ts')).withStories(shown as MarketItem[]),
  columnsUsed: usualColumns,
};

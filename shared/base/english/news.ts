import type { ErrorCode } from '../errors.ts';

const NAME_THE_PART = 'If the article is there, give "selectors.content".';

export const NEWS_FAILURES = {
  paywall: ['NOT_A_FEED', '{page} is behind a paywall', 'Ask its publisher for a feed with the whole text.'],
  no_article: ['NOT_A_FEED', '{page} holds no article', NAME_THE_PART],
  less_than_teaser: ['NOT_A_FEED', '{page} has less text than the feed', NAME_THE_PART],
  not_the_article: ['NOT_A_FEED', '{page} does not show that article', NAME_THE_PART],
  text_of_another: ['NOT_A_FEED', '{page} has the same text as another article', NAME_THE_PART],
  // Only the warnings of stored runs have these two.
  block_page: ['NOT_A_FEED', '{page} is a block page or an error page', 'Ask its publisher to let Sluice in.'],
  another_page: ['NOT_A_FEED', 'Its link leads to {page}, which is not that article', 'Check the link.'],
  no_time_for_page: ['TIMEOUT', 'This run had no time left for its page', 'The next run carries on.'],
  not_in_story: [
    'NOT_FOUND',
    'That story has no such article',
    'It may have been parted already. Open the story again.',
  ],
  no_such_story: [
    'NOT_FOUND',
    'There is no such story',
    'Its last article may have left it. Search the stories again.',
  ],
  article_in_no_story: [
    'NOT_FOUND',
    'No story has an article with that hash',
    'Take the hash from the story that it is in now.',
  ],
  not_opml: ['INVALID_XML', 'The file is not OPML', 'Export the subscriptions from the feed reader.'],
  opml_cut_off: ['INVALID_XML', 'The OPML file is cut off', 'Export the subscriptions again.'],
  opml_without_feeds: ['NOT_A_FEED', 'The OPML file lists no feeds', 'Export the subscriptions again.'],
  article_enriched: [
    'CONFLICT',
    'Another program has since added to "{title}", and undoing would delete that work',
    'The article stays.',
  ],
  article_stored_again: ['CONFLICT', '"{title}" has been stored again since', 'Both articles stay.'],
  article_stored_since: ['CONFLICT', '"{title}" has been stored since', 'Skip this review.'],
  retitled_again: ['CONFLICT', 'The article has been retitled again, to "{title}"', 'Undo that decision first.'],
} as const satisfies Record<string, [ErrorCode, string, string]>;

export const NEWS_REMARKS = {
  teaser_for_now: '{title} has only its teaser for now: {cause}',
  teaser_for_good: '{title} has only its teaser: {cause}',
  page_not_read_again: 'the page of {title} could not be read again: {cause}',
  the_page: 'The page',
  filtered_out: 'filtered out: {title}',
  more_filtered_out: '{count} more are filtered out',
  unknown_filter_field: 'no record has the field that a filter names: {fields}',
  feed_not_added: '{title} was not added: {cause}',
} as const;

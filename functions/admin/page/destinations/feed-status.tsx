import type { JSX } from 'preact';
import { t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { useApi, useRepeat } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import type { DestinationInfo } from '../lib/types.ts';
import { Form } from '../ui/dialog.tsx';
import { ProblemNote } from '../ui/states.tsx';

import { FeedAddress } from './feed-address.tsx';
import { LeftOut } from './feed-preview.tsx';

/** What a feed's card has that no other destination's does. */
export function FeedStatus({
  destination: { address, feed, collection, sent },
}: {
  destination: DestinationInfo;
}): JSX.Element {
  const held = feed?.held;
  return (
    <>
      {held && (
        <p class="notice warn">
          {t('It would go from {0} items to {1}, so the last good file is still served.', sent, held.items)}
          <a href={linkTo('review', { id: held.review_id, status: held.is_rejected ? 'all' : undefined })}>
            {t(held.is_rejected ? 'See your decision' : 'See why, and decide')}
          </a>
        </p>
      )}
      {address && <FeedAddress address={address} />}
      {feed && <LeftOut {...feed} collection={collection} />}
    </>
  );
}

/** A new feed's address gives nothing until its first file is made, so this says when that is done. */
export function JustPublished({ added }: { added: DestinationInfo }): JSX.Element {
  const { id, address } = added;
  const loaded = useApi('GET /destinations/:id', { id });
  const { feed, sent, error } = loaded.data ?? added;
  const isReady = Boolean(feed?.published_at);
  useRepeat(() => isReady || loaded.reload(), 2000);
  return (
    <div class="stack">
      <p class={isReady ? 'notice good' : 'muted'} role="status">
        {isReady
          ? t('The feed is published, and follows your data by itself. Items in it: {0}.', sent)
          : t('The file is being made, and will be at this address. You can close this window.')}
      </p>
      <ProblemNote problem={error} />
      {address && <FeedAddress address={address} takesFocus />}
      <a href={linkTo('destinations')}>{t('See all destinations')}</a>
    </div>
  );
}

export function ReplaceAddress({ id, onDone }: { id: string; onDone(): void }): JSX.Element {
  return (
    <Form submit={t('Replace the address')} onSubmit={() => api('POST /destinations/:id/address', { id }).then(onDone)}>
      <p>
        {t('The present address stops working at once. Give the new one to everyone who should still read the feed.')}
      </p>
    </Form>
  );
}

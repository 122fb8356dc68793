import type { JSX } from 'preact';
import { linkToPage } from '../browse/place.ts';
import { t } from '../i18n/index.ts';
import { noticeText } from '../i18n/notices.ts';
import { api } from '../lib/api.ts';
import { serverConfig } from '../lib/config.ts';
import { useLoad } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import type { AnswerOf } from '../lib/types.ts';
import { Notices, RatesLink } from '../money/controls.tsx';
import { Figures, FirstShown, Table } from '../ui/data.tsx';
import { Await } from '../ui/states.tsx';
import type { Destination } from './draft.ts';

type Preview = AnswerOf<'POST /destinations/preview'>['feed'];

/** A preview goes through thousands of rows, so it waits for a real pause in the typing. */
const PAUSE = 600;

/** These count the prices that cannot be converted, as the reasons for leaving rows out do. */
const SAID_BY_REASONS = ['no_rate_for_prices', 'no_currency_for_prices'];

function linkToRowOf(collection: string, id: string): string {
  const list = Object.keys(serverConfig.listed).find((name) => serverConfig.listed[name] === collection) ?? collection;
  return list === 'items' ? linkToPage(list, id) : linkTo(`browse/${list}`, { row: id });
}

interface LeftOutProps extends Pick<Preview, 'reasons' | 'notices'> {
  /** Given this, each row leads to where it can be mended. */
  collection?: string;
}

/** A feed's notices, and the rows that it does not have, by reason. */
export function LeftOut({ reasons, notices, collection }: LeftOutProps): JSX.Element {
  return (
    <>
      <Notices notices={notices.filter(({ key }) => !SAID_BY_REASONS.includes(key))} />
      {reasons.map(({ reason, count, examples }) => (
        <details key={JSON.stringify(reason)} class="notice warn">
          <summary>
            {t('Left out: {0}.', count)} {noticeText(reason)}
          </summary>
          <ul>
            {examples.map(({ id, title }) => (
              <li key={id}>{collection ? <a href={linkToRowOf(collection, id)}>{title || id}</a> : title || id}</li>
            ))}
          </ul>
          <FirstShown shown={examples} total={count} />
          {reason.key === 'no_rate' && <RatesLink />}
        </details>
      ))}
    </>
  );
}

export function FeedPreview({ feed }: { feed: Preview }): JSX.Element {
  const { items, left_out, found, is_complete, first, text } = feed;
  return (
    <div class="stack feed-preview">
      <Figures counts={{ in_feed: items, left_out }} />
      {!is_complete && (
        <p class="muted">{t('These counts are of the first {0} rows of {1}.', items + left_out, found)}</p>
      )}
      <LeftOut {...feed} />
      {first.length > 0 && <Table name={t('First items')} rows={first} columns={['title', 'price', 'url']} />}
      <details>
        <summary>{t('How the file begins')}</summary>
        <pre class="file-text code">{text}</pre>
      </details>
    </div>
  );
}

export function UnsavedFeedPreview({ definition }: { definition: Destination }): JSX.Element {
  const body = { ...definition, id: undefined, type: 'feed' as const };
  const loaded = useLoad(() => api('POST /destinations/preview', { body }), [body], PAUSE);
  return (
    <section class="stack" aria-label={t('Preview')} aria-busy={loaded.stale}>
      <Await loaded={loaded}>{({ feed }) => <FeedPreview feed={feed} />}</Await>
    </section>
  );
}

import type { JSX } from 'preact';
import { DAY, HOUR, indexOf, MINUTE, SECOND, withoutSecrets } from '../../portable.ts';
import { filterText } from '../browse/filters.tsx';
import type { Phrase } from '../i18n/index.ts';
import { formatTime, label, language, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { useAction } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import type { DestinationInfo } from '../lib/types.ts';
import { useSourceNames } from '../lib/use-sources.ts';
import { FactList, Tag } from '../ui/data.tsx';
import { DialogButton, Form } from '../ui/dialog.tsx';
import { ProblemNote } from '../ui/states.tsx';
import { isAlert } from './draft.ts';
import { FeedForm, formatName } from './feed-form.tsx';
import { FeedStatus, ReplaceAddress } from './feed-status.tsx';
import { digestChoices } from './fields.tsx';
import { DestinationForm } from './form.tsx';
import { markupIn } from './markup.ts';
import { PreviewOf } from './message.tsx';
import { TestMessage } from './test-message.tsx';

interface CardProps {
  destination: DestinationInfo;
  onChange(): void;
}

const UNITS = Object.entries({ day: DAY, hour: HOUR, minute: MINUTE });

function formatLag(seconds: number): string {
  const lag = seconds * SECOND;
  const [unit, length] = UNITS.find(([, size]) => lag >= 2 * size) ?? ['second', SECOND];
  return Math.round(lag / length).toLocaleString(language, { style: 'unit', unit, unitDisplay: 'long' });
}

/** How its prices differ from the stored ones. */
function pricingOf({ currency, best, compute }: DestinationInfo): (string | false | undefined)[] {
  const markup = markupIn(compute?.price ?? '');
  return [best && t('Only the best offer'), currency, markup && t('Markup {0}%', markup.percent)];
}

function receiverOf(destination: DestinationInfo): unknown[] {
  const { type, url = '', chat, to = [], schedule = '', format = '', shop } = destination;
  if (type === 'feed') return [formatName(format), shop?.name];
  if (!isAlert(type)) return [label(type), withoutSecrets(url), type === 'opensearch' && indexOf(destination)];
  return [
    label(type),
    chat,
    to,
    digestChoices().find(([expression]) => expression === schedule)?.[1] ?? schedule,
  ].flat();
}

/** What it is sent, and where. */
function summaryOf(destination: DestinationInfo, sourceName: (id: string) => string): string {
  const { collection, source, text, filters = [], searches = {}, currency } = destination;
  const headings = Object.keys(searches);
  const sections = headings.length > 5 ? t('Sections: {0}', headings.length) : headings.join(', ');
  const filtered = filters.map((filter) => filterText(filter, currency));
  return [
    [label(collection), source && sourceName(source), text, ...filtered, sections, ...pricingOf(destination)],
    receiverOf(destination),
  ]
    .map((parts) => parts.filter(Boolean).join(' · '))
    .join(' → ');
}

function progressOf({ feed, sent, lag_seconds, delivered_at }: DestinationInfo): Record<string, string> {
  if (feed)
    return {
      [label('in_feed')]: sent.toLocaleString(language),
      [label('left_out')]: feed.left_out.toLocaleString(language),
      [t('Last changed')]: formatTime(feed.published_at),
    };
  return {
    [t('Lag')]: lag_seconds > 0 ? formatLag(lag_seconds) : t('No lag'),
    [t('Last delivery')]: formatTime(delivered_at),
    [t('Sent')]: sent.toLocaleString(language),
  };
}

function RemoveForm({ id, isFeed, onDone }: { id: string; isFeed: boolean; onDone(): void }): JSX.Element {
  const effect = isFeed
    ? 'Its address stops working at once, and cannot be brought back.'
    : 'It will be sent nothing more. What it was sent stays there.';
  return (
    <Form submit={t('Remove')} onSubmit={() => api('DELETE /destinations/:id', { id }).then(onDone)}>
      <p>{t(effect)}</p>
    </Form>
  );
}

/** The labels of these two statuses speak of other things. */
const FEED_TAGS: Record<string, string> = { held: 'held_feed', up_to_date: 'feed_current' };

export function DestinationCard({ destination, onChange }: CardProps): JSX.Element {
  const { id, type, managed, status, error, refused, schedule } = destination;
  const isFeed = type === 'feed';
  const EditForm = isFeed ? FeedForm : DestinationForm;
  const opener = (text: Phrase, title: string, content: (close: () => void) => JSX.Element): JSX.Element => (
    <DialogButton text={t(text)} title={title} onClose={onChange}>
      {content}
    </DialogButton>
  );
  const sourceName = useSourceNames();
  const sending = useAction();
  const sendNow = (): Promise<void> =>
    sending.run(() => api('POST /destinations/:id/deliver', { id }).finally(onChange));
  const facts = {
    ...progressOf(destination),
    ...(schedule && { [t('Next digest')]: formatTime(destination.next_digest_at) }),
    ...(error && { [t('Failing since')]: formatTime(destination.failing_since) }),
  };
  return (
    <article class="card stack" aria-label={id}>
      <div>
        <h2 class="row">
          {id} <Tag name={(isFeed && FEED_TAGS[status]) || status} />{' '}
          {managed && <span class="tag">destinations.yaml</span>}
        </h2>
        <p class="muted">{summaryOf(destination, sourceName)}</p>
      </div>
      <ProblemNote problem={sending.problem ?? error} />
      {isFeed && <FeedStatus destination={destination} />}
      {refused > 0 && (
        <p class="notice warn">
          <a href={linkTo('review', { conflict_type: 'not_delivered' })}>
            {t(isAlert(type) ? 'Addresses that were refused: {0}' : 'Rows that it refused: {0}', refused)}
          </a>
        </p>
      )}
      <div class="row spread">
        <FactList layout="facts inline" facts={Object.entries(facts)} />
        <div class="row">
          {opener('Preview', id, () => (
            <PreviewOf id={id} isAlert={isAlert(type)} />
          ))}
          {isAlert(type) && opener('Send a test message', id, () => <TestMessage id={id} />)}
          {((status !== 'up_to_date' && status !== 'held') || schedule) && (
            <button type="button" disabled={sending.busy} onClick={sendNow}>
              {t('Send now')}
            </button>
          )}
          {isFeed &&
            opener('Replace the address', t('Replace the address of {0}?', id), (close) => (
              <ReplaceAddress id={id} onDone={close} />
            ))}
          {!managed &&
            opener('Edit', t(isFeed ? 'Edit the feed' : 'Edit destination'), (close) => (
              <EditForm destination={destination} onClose={close} />
            ))}
          {!managed &&
            opener('Remove', t('Remove {0}?', id), (close) => <RemoveForm id={id} isFeed={isFeed} onDone={close} />)}
        </div>
      </div>
    </article>
  );
}

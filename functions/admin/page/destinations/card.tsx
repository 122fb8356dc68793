import type { JSX } from 'preact';
import { DAY, HOUR, indexOf, MINUTE, SECOND, withoutSecrets } from '../../portable.ts';
import { formatTime, label, language, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { useAction } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import type { ItemOf } from '../lib/types.ts';
import { InlineFacts, Tag } from '../ui/data.tsx';
import { ProblemNote } from '../ui/states.tsx';

export type DestinationInfo = ItemOf<'GET /destinations'>;

interface CardProps {
  destination: DestinationInfo;
  onChange(): void;
  onEdit(): void;
  onRemove(): void;
}

const UNITS = Object.entries({ day: DAY, hour: HOUR, minute: MINUTE });

function formatLag(seconds: number): string {
  const lag = seconds * SECOND;
  const [unit, length] = UNITS.find(([, size]) => lag >= 2 * size) ?? ['second', SECOND];
  return Math.round(lag / length).toLocaleString(language, { style: 'unit', unit, unitDisplay: 'long' });
}

export function DestinationCard({ destination, onChange, onEdit, onRemove }: CardProps): JSX.Element {
  const { id, type, url, collection, source, managed, status, error, refused, lag_seconds } = destination;
  const sending = useAction();
  const sendNow = (): Promise<void> =>
    sending.run(() => api('POST /destinations/:id/deliver', { id }).finally(onChange));
  const what = [label(type), label(collection), source].filter(Boolean);
  const where = [withoutSecrets(url), type === 'opensearch' && indexOf(destination)].filter(Boolean);
  const facts = {
    [t('Lag')]: lag_seconds > 0 ? formatLag(lag_seconds) : t('No lag'),
    [t('Last delivery')]: formatTime(destination.delivered_at),
    [t('Sent')]: destination.sent.toLocaleString(language),
    ...(error && { [t('Failing since')]: formatTime(destination.failing_since) }),
  };
  return (
    <article class="card destination stack" aria-label={id}>
      <div>
        <h2 class="row">
          {id} <Tag name={status} /> {managed && <span class="tag">destinations.yaml</span>}
        </h2>
        <p class="muted">
          {what.join(' · ')} → {where.join(' · ')}
        </p>
      </div>
      <ProblemNote problem={sending.problem ?? error} />
      {refused > 0 && (
        <p class="notice warn">
          <a href={linkTo('review', { conflict_type: 'not_delivered' })}>{t('Rows that it refused: {0}', refused)}</a>
        </p>
      )}
      <div class="row spread">
        <InlineFacts facts={facts} />
        <div class="row">
          {status !== 'up_to_date' && (
            <button type="button" disabled={sending.busy} onClick={sendNow}>
              {t('Send now')}
            </button>
          )}
          {!managed && (
            <>
              <button type="button" onClick={onEdit}>
                {t('Edit')}
              </button>
              <button type="button" onClick={onRemove}>
                {t('Remove')}
              </button>
            </>
          )}
        </div>
      </div>
    </article>
  );
}

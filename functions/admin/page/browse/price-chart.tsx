import type { JSX } from 'preact';
import type { OfferDetail } from '../../api/browse.ts';
import { formatPrice, formatTime, t } from '../i18n/index.ts';
import type { Wire } from '../lib/api.ts';

const [WIDTH, HEIGHT, MARGIN] = [600, 150, 12];

/** Steps, since a price holds until the next one. Prices in another currency would not share the scale, and are left to the table. */
export function PriceChart({ offer: { history, currency } }: { offer: Wire<OfferDetail> }): JSX.Element | null {
  const points = history.flatMap((row) =>
    row.price === null || row.currency !== currency ? [] : [{ ...row, price: row.price, time: Date.parse(row.at) }],
  );
  const [first] = points;
  if (!first) return null;
  const prices = points.map(({ price }) => price);
  const [low, high] = [Math.min(...prices), Math.max(...prices)];
  const span = Math.max(Date.now() - first.time, 1) * 1.05;
  const x = (time: number): number => MARGIN + ((WIDTH - 2 * MARGIN) * (time - first.time)) / span;
  const y = (price: number): number =>
    high === low ? HEIGHT / 2 : HEIGHT - MARGIN - ((HEIGHT - 2 * MARGIN) * (price - low)) / (high - low);
  const steps = points.map(({ time, price }) => `H${x(time)}V${y(price)}`).join('');
  const range = t('From {0} to {1}', formatPrice(low, currency), formatPrice(high, currency));
  return (
    <figure class="prices">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`${t('Price history')}. ${range}`}>
        <path d={`M${MARGIN} ${y(first.price)}${steps}H${WIDTH - MARGIN}`} />
        {points.map(({ id, time, price, at }) => (
          <circle key={id} cx={x(time)} cy={y(price)} r={4}>
            <title>{`${formatTime(at)}: ${formatPrice(price, currency)}`}</title>
          </circle>
        ))}
      </svg>
      <figcaption class="row spread muted">
        <span>{formatTime(first.at, false)}</span>
        {high > low && <span>{range}</span>}
        <span>{t('Today')}</span>
      </figcaption>
    </figure>
  );
}

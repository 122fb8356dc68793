import type { JSX } from 'preact';
import type { Notice } from '../../portable.ts';
import { t } from '../i18n/index.ts';
import { noticeText } from '../i18n/notices.ts';

/** Why a run is held, or would be. */
export function DoubtList({ doubts }: { doubts: Notice[] }): JSX.Element | null {
  if (doubts.length === 0) return null;
  return (
    <div class="notice bad" role="alert">
      <strong>{t('This does not look right')}</strong>
      {doubts.map((doubt) => (
        <p key={doubt.key}>{noticeText(doubt)}</p>
      ))}
    </div>
  );
}

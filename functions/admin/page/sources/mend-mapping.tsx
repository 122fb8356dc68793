import type { JSX } from 'preact';
import { t } from '../i18n/index.ts';
import { useApi } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import type { SourceInfo } from '../lib/use-sources.ts';

function wayToMapping({ id, runs, managed, config }: SourceInfo): JSX.Element {
  if (runs.find(({ trigger }) => trigger !== 'decision')?.upload || !config.url)
    return <a href={linkTo('upload', { source: id })}>{t('Open its last file, and choose the columns')}</a>;
  if (managed) return <span>{t('This is set in sources.yaml.')}</span>;
  return <a href={linkTo('sources', { mapping: id })}>{t('Open its preview, and choose the columns')}</a>;
}

/** For a bad row's review: the way to the controls that say which column is what. A removed source has none. */
export function MendMapping({ sourceId }: { sourceId: string }): JSX.Element | null {
  const { data: source } = useApi('GET /sources/:id', { id: sourceId });
  if (!source) return null;
  return (
    <p>
      {t('Is the row right, but read wrongly?')} {wayToMapping(source)}
    </p>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatTime, t } from '../i18n/index.ts';
import { announceChange, api } from '../lib/api.ts';
import { useAction, useLoad } from '../lib/hooks.ts';
import type { ItemOf } from '../lib/types.ts';
import { fieldText, Link } from '../ui/data.tsx';
import { Await, ProblemNote } from '../ui/states.tsx';
import { SearchList } from './list.tsx';
import { linkToRow, type Row, textsIn } from './place.ts';
import { RowDialog } from './rows.tsx';

type Parted = Pick<ItemOf<'GET /stories/:id/articles'>, 'hash' | 'title'>;

function Articles({ story }: { story: Row }): JSX.Element {
  const articles = useLoad(() => api('GET /stories/:id/articles', { id: story._id }), [story.hashes]);
  const moving = useAction();
  const [parted, setParted] = useState<Parted[]>([]);
  const move = (how: 'part' | 'join', article: Parted): Promise<void> =>
    moving.run(async () => {
      await api(`POST /stories/:id/${how}`, { id: story._id, body: { hash: article.hash } }).finally(announceChange);
      setParted(how === 'part' ? [...parted, article] : parted.filter((other) => other !== article));
    });
  return (
    <Await loaded={articles}>
      {({ items }) => (
        <>
          <ProblemNote problem={moving.problem} />
          {parted.map((article) => (
            <div key={article.hash} class="notice row spread" role="status">
              {t('“{0}” is now a story of its own.', article.title)}
              <button type="button" disabled={moving.busy} onClick={() => move('join', article)}>
                {t('Put it back')}
              </button>
            </div>
          ))}
          <ul class="card results">
            {items.map(({ id, hash, url, title, source_name, published_at, raw_text }) => (
              <li key={id}>
                <h3>
                  <Link url={url}>{title}</Link>
                </h3>
                <p class="excerpt">{raw_text}</p>
                <div class="row spread">
                  <p class="muted">
                    {source_name} · {formatTime(published_at)}
                  </p>
                  {items.length > 1 && (
                    <button
                      type="button"
                      title={t('Take “{0}” out of this story', title)}
                      disabled={moving.busy}
                      onClick={() => move('part', { hash, title })}
                    >
                      {t('Another event')}
                    </button>
                  )}
                </div>
              </li>
            ))}
          </ul>
        </>
      )}
    </Await>
  );
}

function Story({ story }: { story: Row }): JSX.Element {
  const { length } = textsIn(story.hashes);
  return (
    <li>
      <div class="headline">
        <h2>
          <a href={linkToRow(story)}>{fieldText(story, 'title')}</a>
        </h2>
        {length > 1 && <span class="figure muted">{t('Articles: {0}', length)}</span>}
      </div>
      <p class="muted">
        {fieldText(story, 'source_names')} · {fieldText(story, 'last_at')}
      </p>
    </li>
  );
}

/** Each event once, with the outlets that reported it. */
export function Stories(): JSX.Element {
  return (
    <>
      <SearchList list="stories">
        {({ items }) => (
          <ul class="card results">
            {items.map((story) => (
              <Story key={story._id} story={story} />
            ))}
          </ul>
        )}
      </SearchList>
      <RowDialog list="stories">{(story) => <Articles story={story} />}</RowDialog>
    </>
  );
}

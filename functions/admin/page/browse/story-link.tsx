import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { announceChange, api } from '../lib/api.ts';
import { TYPING_PAUSE, useAction, useApi, useLoad } from '../lib/hooks.ts';
import { goTo, linkTo } from '../lib/route.ts';
import { fieldText } from '../ui/data.tsx';
import { Input } from '../ui/fields.tsx';
import { Await, ProblemNote } from '../ui/states.tsx';
import { type Row, textsIn } from './place.ts';

const STORIES_OFFERED = 8;

function linkToStory({ _id }: Row): string {
  return linkTo('browse/stories', { row: _id });
}

/** Finds a story by its words and moves the article there. Until words are typed, the latest stories are offered. */
export function StoryPicker({ hash, onMoved }: { hash: string; onMoved(story: Row): void }): JSX.Element {
  const [typed, setTyped] = useState('');
  const query = { in: 'stories', text: typed.trim(), limit: String(STORIES_OFFERED) };
  const found = useLoad(() => api('GET /search', { query }), [query], TYPING_PAUSE);
  useEffect(() => void (found.data?.indexing && found.reload()), [found.data]);
  const moving = useAction();
  const moveTo = (story: Row): Promise<void> =>
    moving.run(async () => {
      await api('POST /stories/:id/join', { id: story._id, body: { hash } });
      onMoved(story);
      announceChange();
    });
  return (
    <div class="stack tight">
      <Input label={t('Find the story')} type="search" value={typed} onChange={setTyped} />
      <ProblemNote problem={moving.problem} />
      <Await loaded={found}>
        {({ items, indexing }) => {
          const others = items.filter(({ hashes }) => !textsIn(hashes).includes(hash));
          if (others.length === 0)
            return <p class="muted">{t(indexing ? 'Still indexing, so there may be more…' : 'Nothing matches')}</p>;
          return others.map((story) => (
            <div key={story._id} class="row spread">
              <p>
                {fieldText(story, 'title')} <span class="muted">{fieldText(story, 'last_at')}</span>
              </p>
              <button
                type="button"
                aria-label={`${t('Move it here')}: ${fieldText(story, 'title')}`}
                disabled={moving.busy || found.stale}
                onClick={() => moveTo(story)}
              >
                {t('Move it here')}
              </button>
            </div>
          ));
        }}
      </Await>
    </div>
  );
}

/** Shows the story in place of whatever is open, which may have gone with its last article. */
export function openStory(story: Row): void {
  goTo(linkToStory(story), 'replace');
}

/** The story that an article is in. An article that another program stored may have none. */
export function StoryLink({ hash }: { hash: string }): JSX.Element {
  const found = useApi('GET /search', { query: { in: 'stories', filter: `hashes=${hash}` } });
  return (
    <Await loaded={found}>
      {({ items: [story] }) =>
        story && (
          <p>
            {t('Story')}: <a href={linkToStory(story)}>{fieldText(story, 'title')}</a>{' '}
            <span class="muted">{t('Articles: {0}', textsIn(story.hashes).length)}</span>
          </p>
        )
      }
    </Await>
  );
}

import type { ComponentType, JSX } from 'preact';
import { label, t } from '../i18n/index.ts';
import { currentRoute, linkTo, unescaped } from '../lib/route.ts';
import { Rates } from '../money/rates.tsx';
import { Stories } from '../stories/stories.tsx';
import { Entities, Items } from './names.tsx';
import { Offers } from './offers.tsx';
import { EntityPage, ReleasePage } from './pages.tsx';
import { Documents, News } from './texts.tsx';

interface Tab {
  Listing(props: object): JSX.Element;
  /** For rows that have a page of their own. */
  Page?: ComponentType<{ id: string }>;
}

const TABS: Record<string, Tab> = {
  news: { Listing: News },
  stories: { Listing: Stories },
  documents: { Listing: Documents },
  offers: { Listing: Offers },
  items: { Listing: Items, Page: ReleasePage },
  entities: { Listing: Entities, Page: EntityPage },
  rates: { Listing: Rates },
};

export function BrowseScreen(): JSX.Element {
  const [, asked, id] = currentRoute().path;
  const [current, { Listing, Page }] = Object.entries(TABS).find(([name]) => name === asked) ?? [
    'news',
    TABS.news as Tab,
  ];
  return (
    <div class="stack">
      <nav class="tabs" aria-label={t('Browse')}>
        {Object.keys(TABS).map((name) => (
          <a key={name} href={linkTo(`browse/${name}`)} aria-current={name === current ? 'page' : undefined}>
            {label(name)}
          </a>
        ))}
      </nav>
      {Page && id ? <Page key={id} id={unescaped(id)} /> : <Listing />}
    </div>
  );
}

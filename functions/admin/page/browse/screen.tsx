import type { JSX } from 'preact';
import { label } from '../i18n/index.ts';
import { linkTo, useRoute } from '../lib/route.ts';
import { Documents } from './documents.tsx';
import { Entities, Items } from './names.tsx';
import { News } from './news.tsx';
import { Offers } from './offers.tsx';

const TABS = { news: News, documents: Documents, offers: Offers, entities: Entities, items: Items };

export function BrowseScreen(): JSX.Element {
  const { path } = useRoute();
  const [current, Tab] = Object.entries(TABS).find(([name]) => name === path[1]) ?? ['news', News];
  return (
    <div class="stack narrow">
      <nav class="tabs" aria-label={label('all')}>
        {Object.keys(TABS).map((name) => (
          <a key={name} href={linkTo(`browse/${name}`)} aria-current={name === current ? 'page' : undefined}>
            {label(name)}
          </a>
        ))}
      </nav>
      <Tab />
    </div>
  );
}

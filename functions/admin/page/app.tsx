import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { BrowseScreen } from './browse/screen.tsx';
import { DestinationsScreen } from './destinations/screen.tsx';
import { language, setLanguage, t } from './i18n/index.ts';
import { useApi, useEvent, useRepeat } from './lib/hooks.ts';
import { redraw } from './lib/redraw.ts';
import { currentRoute } from './lib/route.ts';
import { canSignIn, hasExpired, isSignedIn, signOut } from './lib/session.ts';
import { ReviewScreen } from './review/screen.tsx';
import { SignedOut, SignInAgain, WrongToken } from './sign-in/sign-in.tsx';
import { SourcesScreen } from './sources/screen.tsx';
import { JobProgress } from './ui/jobs.tsx';
import { UploadScreen } from './upload/screen.tsx';

const SCREENS = [
  { name: 'review', title: 'Review', Screen: ReviewScreen },
  { name: 'upload', title: 'Upload', Screen: UploadScreen },
  { name: 'sources', title: 'Sources', Screen: SourcesScreen },
  { name: 'destinations', title: 'Destinations', Screen: DestinationsScreen },
  { name: 'browse', title: 'Browse', Screen: BrowseScreen },
] as const;

function PendingCount(): JSX.Element | null {
  const pending = useApi('GET /reviews/pending', {});
  useRepeat(pending.reload, 5000);
  useEvent('sluice:changed', pending.reload);
  if (!pending.data?.count) return null;
  return (
    <span class="count" role="status" aria-label={t('{0} pending', pending.data.count)}>
      {pending.data.count.toLocaleString(language)}
    </span>
  );
}

export function App(): JSX.Element {
  const { path } = currentRoute();
  const [, setRevision] = useState(0);
  useEvent('sluice:redraw', () => setRevision((revision) => revision + 1));
  useEvent('hashchange', redraw);
  const current = SCREENS.find(({ name }) => name === path[0]) ?? SCREENS[0];
  useEffect(() => {
    document.documentElement.lang = language;
    document.title = `${t(current.title)} · Sluice`;
  });
  useLayoutEffect(() => scrollTo(0, 0), [path.join('/')]);

  return (
    <>
      <header class="top">
        <span class="brand">
          <img src="/icon.svg" alt="" width="24" height="24" /> Sluice
        </span>
        {isSignedIn() && (
          <nav aria-label={t('Sections')}>
            {SCREENS.map(({ name, title }) => (
              <a key={name} href={`#/${name}`} aria-current={name === current.name ? 'page' : undefined}>
                {t(title)} {name === 'review' && <PendingCount />}
              </a>
            ))}
          </nav>
        )}
        <span class="account">
          <button
            type="button"
            class="quiet"
            lang={language === 'en' ? 'ru' : 'en'}
            onClick={() => setLanguage(language === 'en' ? 'ru' : 'en')}
          >
            {language === 'en' ? 'Русский' : 'English'}
          </button>
          {isSignedIn() && canSignIn() && (
            <button type="button" class="quiet" onClick={signOut}>
              {t('Sign out')}
            </button>
          )}
        </span>
      </header>
      <main>
        <h1 class="unseen">{t(current.title)}</h1>
        {hasExpired() ? <SignInAgain /> : <WrongToken />}
        <JobProgress />
        {isSignedIn() ? <current.Screen /> : <SignedOut />}
      </main>
    </>
  );
}

import type { JSX } from 'preact';
import { t } from '../i18n/index.ts';
import { usePaged, useRepeat } from '../lib/hooks.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { Empty, List } from '../ui/states.tsx';
import { DestinationCard } from './card.tsx';
import { DestinationForm } from './form.tsx';

export function DestinationsScreen(): JSX.Element {
  const destinations = usePaged('GET /destinations', {});

  useRepeat(destinations.reload, 5000);

  const empty = (
    <Empty
      title={t('No destinations yet')}
      hint={t(
        'Hear of new matches by Telegram or e-mail, keep a search index in step, or tell a program of each change.',
      )}
    />
  );
  return (
    <div class="stack narrow">
      <div class="row">
        <DialogButton text={t('Add destination')} isPrimary onClose={destinations.reload}>
          {(close) => <DestinationForm onClose={close} />}
        </DialogButton>
        <p class="muted">{t('For a feed, open any list in “Browse” and press “Publish as a feed”.')}</p>
      </div>
      <List paged={destinations} empty={empty}>
        {destinations.items.map((destination) => (
          <DestinationCard key={destination.id} destination={destination} onChange={destinations.reload} />
        ))}
      </List>
    </div>
  );
}

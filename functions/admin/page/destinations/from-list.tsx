import type { ComponentType, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { withOnly } from '../../portable.ts';
import type { Answer, Asked } from '../browse/place.ts';
import { language, type Phrase, t } from '../i18n/index.ts';
import { everyItem } from '../lib/api.ts';
import { serverConfig } from '../lib/config.ts';
import { freeId } from '../lib/free-id.ts';
import type { DestinationInfo } from '../lib/types.ts';
import { isPriced } from '../money/currency.ts';
import { Dialog } from '../ui/dialog.tsx';
import { ActionButton } from '../ui/states.tsx';

import { type Destination, isAlert } from './draft.ts';
import { FeedForm, formatsFor } from './feed-form.tsx';
import { DestinationForm } from './form.tsx';

interface ListProps {
  asked: Asked;
  found: Answer;
}

interface StartProps extends ListProps {
  text: Phrase;
  /** The first guess at what is not the list's selection. */
  guess(others: DestinationInfo[]): Partial<Destination>;
  Form: ComponentType<{ forList: Partial<Destination>; onClose(): void }>;
}

function collectionOf(asked: Asked): string {
  return serverConfig.listed[asked.in] ?? '';
}

/** Opens the form for a new destination that has the list's rows. */
function StartButton({ asked, found, text: title, guess, Form }: StartProps): JSX.Element {
  const [forList, setForList] = useState<Partial<Destination>>();

  const open = async (): Promise<void> => {
    const items = await everyItem('GET /destinations', { query: { limit: '200' } });
    // A destination takes no word for the start of one, so it gets the text as search completed it.
    const text = found.completed_text ?? asked.text;
    const { source_id: source, filter: filters, currency, timezone } = asked;
    setForList({
      id: freeId(text || asked.in, items, asked.in),
      collection: collectionOf(asked),
      ...{ source, text, filters, currency, timezone, best: Boolean(asked.best) },
      ...guess(items),
    });
  };
  const close = (): void => setForList(undefined);
  return (
    <>
      <ActionButton work={open}>{t(title)}</ActionButton>
      {forList && (
        <Dialog title={t(title)} onClose={close}>
          <Form forList={forList} onClose={close} />
        </Dialog>
      )}
    </>
  );
}

/** The alert goes to whoever another alert goes to. */
export function TellMeButton(list: ListProps): JSX.Element | null {
  if (!serverConfig.followed.includes(collectionOf(list.asked))) return null;
  const guess: StartProps['guess'] = (others) => {
    const other = others.findLast(({ type, managed }) => isAlert(type) && !managed) ?? {};
    return { type: 'telegram', ...withOnly(other, ['type', 'url', 'secret', 'chat', 'to', 'from']) };
  };
  return <StartButton {...list} text="Tell me about new matches" guess={guess} Form={DestinationForm} />;
}

/** A feed of goods is for the shop that another feed is for. */
export function PublishButton(list: ListProps): JSX.Element | null {
  const formats = formatsFor(collectionOf(list.asked));
  if (formats.length === 0) return null;
  const guess: StartProps['guess'] = (others) => {
    const shop = isPriced(collectionOf(list.asked))
      ? others.findLast(({ shop, managed }) => shop?.url && !managed)?.shop
      : undefined;
    return {
      type: 'feed',
      format: formats.includes('yml') ? 'yml' : 'rss',
      shop,
      ...(language === 'ru' && { language }),
    };
  };
  return <StartButton {...list} text="Publish as a feed" guess={guess} Form={FeedForm} />;
}

import type { JSX } from 'preact';
import { titleOf } from '../../portable.ts';
import { t } from '../i18n/index.ts';
import { useApi } from '../lib/hooks.ts';
import type { AnswerOf, BodyOf } from '../lib/types.ts';
import { Await } from '../ui/states.tsx';
import { FeedPreview } from './feed-preview.tsx';

type Message = AnswerOf<'GET /destinations/:id/preview'>['messages'][number];
type Span = Message['paragraphs'][number][number][number];

function Words({ text, url, isBold }: Span): JSX.Element {
  const words = isBold ? <strong>{text}</strong> : <span>{text}</span>;
  if (!url) return words;
  return (
    <a href={url} target="_blank" rel="noopener noreferrer">
      {words}
    </a>
  );
}

function MessageView({ message }: { message: Message }): JSX.Element {
  return (
    <blockquote class="message">
      {message.paragraphs.map((lines) => (
        <p>{lines.flatMap((line, place) => [place > 0 && <br />, ...line.map((span) => <Words {...span} />)])}</p>
      ))}
    </blockquote>
  );
}

function Example({ example }: { example: Message | null }): JSX.Element {
  if (!example) return <p class="muted">{t('Nothing stored matches yet, so there is no example to show.')}</p>;
  return (
    <>
      <p class="muted">{t('An example, made of what is stored. Only new matches will be sent.')}</p>
      <MessageView message={example} />
    </>
  );
}

/** For an alert that is not saved yet. */
export function ExampleOf({ content }: { content: BodyOf<'POST /destinations/example'> }): JSX.Element {
  const loaded = useApi('POST /destinations/example', { body: content });
  return (
    <section class="stack" aria-label={t('Preview')} aria-busy={loaded.stale}>
      <Await loaded={loaded}>{({ example }) => <Example example={example} />}</Await>
    </section>
  );
}

/** What a saved destination would be sent now. */
export function PreviewOf({ id, isAlert }: { id: string; isAlert: boolean }): JSX.Element {
  const loaded = useApi('GET /destinations/:id/preview', { id });
  return (
    <div class="stack" aria-busy={loaded.stale}>
      <Await loaded={loaded}>
        {({ messages, changes, example, feed }) =>
          feed ? (
            <FeedPreview feed={feed} />
          ) : (
            <>
              <p>
                {t(
                  messages.length + changes.length > 0 ? 'This would be sent next.' : 'Nothing is waiting to be sent.',
                )}
              </p>
              {messages.map((message) => (
                <MessageView message={message} />
              ))}
              {changes.length > 0 && (
                <ul>
                  {changes.map(({ id, row }) => (
                    <li key={id}>{row ? titleOf(row) || id : t('Deletion of {0}', id)}</li>
                  ))}
                </ul>
              )}
              {isAlert && messages.length === 0 && <Example example={example} />}
            </>
          )
        }
      </Await>
    </div>
  );
}

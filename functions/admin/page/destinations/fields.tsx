import type { ComponentChildren, JSX } from 'preact';
import { LineFields } from '../compute/line-fields.tsx';
import type { Line } from '../compute/lines.ts';
import { label, t } from '../i18n/index.ts';
import { serverConfig } from '../lib/config.ts';
import { useApi } from '../lib/hooks.ts';
import { BestOffer, CurrencySelect } from '../money/controls.tsx';
import { filtersUnder, USUAL_CURRENCIES } from '../money/currency.ts';
import type { Bound, Editing } from '../ui/draft.ts';
import { type Choice, Input, linesOf, Select, TextArea } from '../ui/fields.tsx';
import { type DestinationType, type Draft, hasKey } from './draft.ts';
import { withoutRounding } from './markup.ts';

type FieldsProps = Editing<Draft>;

export function labelled(names: readonly string[]): Choice[] {
  return names.map((name) => [name, label(name)]);
}

export function digestChoices(): Choice[] {
  return [
    ['', t('As they come')],
    ['cron(0 * * * ? *)', t('Hourly digest')],
    ['cron(0 8 * * ? *)', t('Daily digest at 8:00')],
    ['cron(0 8 ? * MON *)', t('Monday digest at 8:00')],
  ];
}

function isNeeded(type: DestinationType, key: 'url' | 'secret'): boolean {
  return serverConfig.destinationTypes[type].needs.includes(key);
}

/** Where it is sent. */
export function ReceiverFields({ draft: { id, type }, bind }: FieldsProps): JSX.Element {
  const isMail = type === 'email';
  return (
    <div class="grid">
      {hasKey(type, 'chat') && (
        <Input label={t('Chat')} required hint={t('Its number, or a channel’s @name')} {...bind('chat')} />
      )}
      {hasKey(type, 'to') && <Input label={t('Recipients')} required placeholder="me@example.com" {...bind('to')} />}
      {hasKey(type, 'from') && (
        <Input label={t('Sender')} required placeholder="sluice@example.com" {...bind('from')} />
      )}
      {isNeeded(type, 'url') && (
        <Input
          label={t(isMail ? 'Mail server' : 'Address')}
          required
          placeholder={isMail ? 'smtp://mail.example.com:587' : 'https://'}
          {...bind('url')}
        />
      )}
      {hasKey(type, 'index') && <Input label={t('Index')} placeholder={id.toLowerCase()} {...bind('index')} />}
      <Input
        label={t('Secret')}
        required={isNeeded(type, 'secret')}
        hint={t(type === 'telegram' ? 'Its name, not the bot’s token itself' : 'Its name, not the password itself')}
        {...bind('secret')}
      />
    </div>
  );
}

/** Which rows, and when people hear of them. */
export function SelectionFields({ draft: { type }, bind }: FieldsProps): JSX.Element {
  return (
    <>
      <div class="grid">
        <Input label={t('Words to find')} placeholder="Kaspi OR Halyk" {...bind('text')} />
        {hasKey(type, 'schedule') && <Select label={t('When')} choices={digestChoices()} {...bind('schedule')} />}
      </div>
      <TextArea label={t('Filters')} rows={2} hint={t('One a line, such as price<50')} {...bind('filters')} />
    </>
  );
}

/** It offers the usual currencies, and those that there are rates for. */
export function CurrencyField({ draft, change }: FieldsProps): JSX.Element {
  const rated = useApi('GET /search/values', { query: { in: 'rates', field: 'currency' } });
  const codes = [...USUAL_CURRENCIES, ...(rated.data?.facets ?? []).map(({ value }) => String(value))];
  const choose = (currency: string): void => {
    const filters = filtersUnder(currency, linesOf(draft.filters)).join('\n');
    change({ currency, filters, compute: draft.compute.map(withoutRounding) });
  };
  return <CurrencySelect chosen={draft.currency} codes={codes} onChange={choose} />;
}

export function BestField({ draft, change }: FieldsProps): JSX.Element | null {
  if (draft.collection !== 'offers') return null;
  return <BestOffer checked={draft.best} onChange={(best) => change({ best })} />;
}

function ComputedFields({ value: lines, onChange }: Bound<Line[]>): JSX.Element {
  return (
    <>
      <h3>{t('Computed fields')}</h3>
      <LineFields lines={lines} onChange={onChange} />
      <div class="row">
        <button type="button" onClick={() => onChange([...lines, ['', '']])}>
          {t('Add a field')}
        </button>
      </div>
    </>
  );
}

export function MoreFields({
  draft: { type },
  bind,
  children,
}: FieldsProps & { children?: ComponentChildren }): JSX.Element {
  const languages: Choice[] = [
    ['', t('Automatic')],
    ['en', 'English'],
    ['ru', 'Русский'],
  ];
  return (
    <details>
      <summary>{t('More settings')}</summary>
      <div class="stack">
        {children}
        {hasKey(type, 'searches') && (
          <TextArea
            label={t('Sections')}
            hint={t('One a line, such as Halyk = Halyk OR "Народный банк"')}
            {...bind('searches')}
          />
        )}
        <div class="grid">
          {hasKey(type, 'schedule') && (
            <Input label={t('Own schedule')} placeholder="cron(0 9 * * ? *)" {...bind('schedule')} />
          )}
          <Input label={t('Time zone')} placeholder="UTC" {...bind('timezone')} />
          {hasKey(type, 'language') && (
            <Select
              label={t(type === 'feed' ? 'Language of the feed' : 'Language of the messages')}
              choices={languages}
              {...bind('language')}
            />
          )}
          <Input label={t('Columns')} placeholder="title, price" {...bind('columns')} />
          {hasKey(type, 'region') && <Input label={t('AWS region')} {...bind('region')} />}
          {hasKey(type, 'url') && !isNeeded(type, 'url') && (
            <Input label={t('Address')} placeholder={serverConfig.destinationTypes[type].defaultUrl} {...bind('url')} />
          )}
        </div>
        <ComputedFields {...bind('compute')} />
      </div>
    </details>
  );
}

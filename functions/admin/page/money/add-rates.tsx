import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { label, t } from '../i18n/index.ts';
import { announceChange, api } from '../lib/api.ts';
import { freeId } from '../lib/free-id.ts';
import { useAction, useReloadWhile } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import { type SourceInfo, useSources } from '../lib/use-sources.ts';
import { healthTag } from '../sources/find.ts';
import { isGoing } from '../sources/run.tsx';
import { Table, Tag } from '../ui/data.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Await, ProblemNote } from '../ui/states.tsx';
import { BANKS, type Bank } from './banks.ts';

/** A source with a `rate(…)` is read as soon as it is added. Banks publish at different hours, and an unchanged file costs little. */
const SCHEDULE = 'rate(1 hour)';

const EXAMPLE = [
  { currency: 'USD', rate: 505, base: 'KZT' },
  { currency: 'RUB', rate: 6.2, base: 'KZT' },
];

function isAwaited({ target, health, runs }: SourceInfo): boolean {
  return target === 'rates' && (health === 'new' || runs.some(isGoing));
}

function BankRow({ bank, sources, onAdded }: { bank: Bank; sources: SourceInfo[]; onAdded(): void }): JSX.Element {
  const adding = useAction();
  const name = t(bank.name);
  const source = sources.find(({ config }) => config.url === bank.url);
  const add = async (): Promise<void> => {
    const id = freeId(bank.id, sources, bank.id);
    await api('POST /sources', {
      body: { id, name, type: 'xml', target: 'rates', schedule: SCHEDULE, config: { url: bank.url } },
    });
    onAdded();
  };
  return (
    <li class="stack tight">
      <div class="row spread">
        <p>
          {name} <span class="muted">{bank.base}</span>
        </p>
        <span role="status">
          {source && (isAwaited(source) ? t('Reading…') : <Tag name={healthTag(source.health)} />)}
          {!source && (
            <button
              type="button"
              aria-label={`${t('Add')}: ${name}`}
              disabled={adding.busy}
              onClick={() => adding.run(add)}
            >
              {t('Add')}
            </button>
          )}
        </span>
      </div>
      <ProblemNote problem={adding.problem ?? source?.error} />
    </li>
  );
}

function Banks(): JSX.Element {
  const sources = useSources();
  const isAnyAwaited = sources.items.some(isAwaited);
  useReloadWhile(isAnyAwaited, sources, 1500);
  useEffect(announceChange, [isAnyAwaited]);
  return (
    <Await loaded={sources}>
      {(all) => (
        <ul class="card results">
          {BANKS.map((bank) => (
            <BankRow key={bank.id} bank={bank} sources={all} onAdded={sources.reload} />
          ))}
        </ul>
      )}
    </Await>
  );
}

export function AddRatesButton(props: { isPrimary?: boolean; onClose(): void }): JSX.Element {
  return (
    <DialogButton text={t('Add exchange rates')} {...props}>
      {() => (
        <>
          <p>
            {t(
              'A bank’s official rates keep themselves up to date. One bank is enough: take the one of the currency that you sell in.',
            )}
          </p>
          <Banks />
          <p>{t('Or upload rates of your own, in a table like this from Excel. Upload it again when they change.')}</p>
          <Table name={label('rates')} rows={EXAMPLE} columns={['currency', 'rate', 'base']} />
          <div class="row">
            <a class="button" href={linkTo('upload', { target: 'rates' })}>
              {t('Upload my own rates')}
            </a>
          </div>
        </>
      )}
    </DialogButton>
  );
}

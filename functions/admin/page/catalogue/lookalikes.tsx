import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { label, t } from '../i18n/index.ts';
import { wordsText } from '../i18n/notices.ts';
import { announceChange, api } from '../lib/api.ts';
import { usePaged } from '../lib/hooks.ts';
import type { ItemOf, NameKind, Tidied } from '../lib/types.ts';
import { Dialog } from '../ui/dialog.tsx';
import { ActionButton, List, Loading } from '../ui/states.tsx';
import { undoChange } from './change-dialog.tsx';
import { MergeDialog } from './merge-dialog.tsx';

type Lookalike = ItemOf<'GET /names/duplicates'>;

/** A pair that was ruled different stays in its place until the list is opened again, so that a slip can be undone. */
function Pair({ pair, onMerge }: { pair: Lookalike; onMerge(): void }): JSX.Element {
  const [ruling, setRuling] = useState<Tidied>();

  const toggle = async (): Promise<void> => {
    if (ruling) await undoChange(ruling);
    setRuling(ruling ? undefined : await api('POST /names/apart', { body: { ids: [pair.id, pair.other_id] } }));
    announceChange();
  };
  return (
    <div class="row spread">
      <span>
        <strong>{pair.name}</strong> {ruling ? '≠' : '≈'} <strong>{pair.other_name}</strong>{' '}
        <span class="muted" role="status">
          {ruling ? label('kept_apart') : wordsText(pair.reason)}
        </span>
      </span>
      <div class="row">
        <button type="button" disabled={ruling !== undefined} onClick={onMerge}>
          {t('Merge…')}
        </button>
        <ActionButton work={toggle}>{t(ruling ? 'Undo' : 'They are different')}</ActionButton>
      </div>
    </div>
  );
}

interface LookalikesProps {
  kind: NameKind;
  onMerge(pair: Lookalike): void;
  onClose(): void;
}

function LookalikesDialog({ kind, onMerge, onClose }: LookalikesProps): JSX.Element {
  const pairs = usePaged('GET /names/duplicates', { query: { kind } });
  // A large catalogue may have no pair in its first pages. After a failure, "Show more" goes on.
  useEffect(() => void (pairs.items.length === 0 && pairs.more?.().catch(() => {})), [pairs.data]);
  return (
    <Dialog title={`${t('Possible duplicates')}: ${label(kind)}`} onClose={onClose}>
      <List paged={pairs} empty={pairs.more ? <Loading /> : <p class="muted">{t('No two look alike.')}</p>}>
        {pairs.items.map((pair) => (
          <Pair key={pair.id + pair.other_id} pair={pair} onMerge={() => onMerge(pair)} />
        ))}
      </List>
    </Dialog>
  );
}

/** Lists the stored names of a kind that look alike, and comes back to the list after each merge. */
export function LookalikesButton({ kind }: { kind: NameKind }): JSX.Element {
  const [open, setOpen] = useState<'list' | Lookalike>();
  const backToList = (): void => {
    setOpen('list');
    announceChange();
  };
  return (
    <>
      <button type="button" onClick={() => setOpen('list')}>
        {t('Find duplicates')}
      </button>
      {open === 'list' && <LookalikesDialog kind={kind} onMerge={setOpen} onClose={() => setOpen(undefined)} />}
      {typeof open === 'object' && (
        <MergeDialog row={open} other={{ id: open.other_id, name: open.other_name }} onClose={backToList} />
      )}
    </>
  );
}

import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { PublishButton, TellMeButton } from '../destinations/from-list.tsx';
import { t } from '../i18n/index.ts';
import { useEvent, useKeptScroll, usePaged } from '../lib/hooks.ts';
import { go } from '../lib/route.ts';
import { BestOffer, browseIn, CurrencySelect, MoneyNotes } from '../money/controls.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Empty, List } from '../ui/states.tsx';
import { ExportForm } from './export.tsx';
import { Facets } from './facets.tsx';
import { ActiveFilters } from './filters.tsx';
import { type Answer, askedOf } from './place.ts';
import { Ranges } from './ranges.tsx';
import { SearchBox, SortSelect, SourceSelect } from './toolbar.tsx';

interface SearchListProps {
  /** What `--in` calls the collection. */
  list: string;
  /** Holds whatever the address says, and is not shown. */
  within?: string;
  /** A short list in this one order, with nothing to search or filter it by. */
  fixedOrder?: string;
  /** Offers a choice among the sources with this target. */
  sourcesOf?: string;
  actions?: ComponentChildren;
  /** What to say while the collection has no rows at all. */
  empty?: ComponentChildren;
  children(found: Answer): ComponentChildren;
}

/** Every list of stored rows. What it can be sorted and filtered by is the collection's to declare. */
export function SearchList({
  list,
  within,
  fixedOrder,
  sourcesOf,
  actions,
  empty,
  children,
}: SearchListProps): JSX.Element {
  const chosen = askedOf(list);
  const asked = { ...chosen, filter: [...(within ? [within] : []), ...chosen.filter], sort: fixedOrder ?? chosen.sort };
  const paged = usePaged('GET /search', { query: asked });
  const found = paged.data;
  // A search that is refused must not take away the controls that would mend it.
  const lastFound = useRef(found);
  if (found) lastFound.current = found;
  const offered = lastFound.current;
  const [showsFilters, setShowsFilters] = useState(false);
  useEvent('sluice:changed', paged.reload);
  useEffect(() => void (found?.indexing && paged.reload()), [found]);
  useKeptScroll(JSON.stringify(asked), found !== undefined);

  const isNarrowed = Boolean(chosen.text || chosen.source_id || chosen.best) || chosen.filter.length > 0;
  return (
    <div class="stack">
      <div class="toolbar list-controls">
        {!fixedOrder && (
          <>
            <SearchBox text={chosen.text} />
            {sourcesOf && <SourceSelect target={sourcesOf} chosen={chosen.source_id} />}
            <SortSelect asked={chosen} found={offered} />
          </>
        )}
        <CurrencySelect chosen={chosen.currency} codes={offered?.shape.currencies ?? []} onChange={browseIn} />
        {offered?.shape.has_best && (
          <BestOffer checked={Boolean(chosen.best)} onChange={(isBest) => go({ best: isBest ? 'true' : undefined })} />
        )}
        {actions}
      </div>
      <div class="row list-actions">
        <p class="muted found" role="status" tabIndex={-1}>
          {found && t('Found: {0}', found.total)} {found?.indexing && t('Still indexing, so there may be more…')}{' '}
          {found?.completed_text && t('(searched for {0})', found.completed_text)}
        </p>
        <ActiveFilters filters={chosen.filter} currency={chosen.currency} />
        {!fixedOrder && (
          <button
            type="button"
            class="on-phones"
            aria-expanded={showsFilters}
            onClick={() => setShowsFilters(!showsFilters)}
          >
            {t('Filters')}
          </button>
        )}
        {found && <TellMeButton asked={asked} found={found} />}
        {found && <PublishButton asked={asked} found={found} />}
        {found && found.total > 0 && (
          <DialogButton text={t('Export')}>
            {(close) => <ExportForm asked={asked} found={found} onClose={close} />}
          </DialogButton>
        )}
      </div>
      {found && <MoneyNotes found={found} />}
      <div class="faceted">
        <div class={`facets stack ${showsFilters ? 'shown' : ''}`}>
          {offered && !fixedOrder && (
            <>
              <Ranges found={offered} filters={chosen.filter} currency={chosen.currency} />
              <Facets found={offered} asked={asked} filters={chosen.filter} />
            </>
          )}
        </div>
        <List
          paged={paged}
          empty={(!isNarrowed && empty) || <Empty title={t(isNarrowed ? 'Nothing matches' : 'Nothing here yet')} />}
        >
          {found && children(found)}
        </List>
      </div>
    </div>
  );
}

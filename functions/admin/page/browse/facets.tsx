import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { groupBy } from '../../portable.ts';
import { label, language, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { useLoad, useTyped } from '../lib/hooks.ts';
import { fieldText } from '../ui/data.tsx';
import { Input } from '../ui/fields.tsx';
import { ProblemNote } from '../ui/states.tsx';
import { type Answer, type Asked, changeFilters } from './place.ts';

const SHOWN_AT_FIRST = 8;
/** An offer's medium and grade say the same in fewer values. */
const SELLERS_WORDS = ['format', 'condition'];

type Facet = Answer['facets'][number];

interface FacetsProps {
  asked: Asked;
  /** Those in the address. */
  filters: string[];
}

function filterFor({ field, value }: Facet): string {
  return `${field}=${value}`;
}

function Value({ facet, filters }: { facet: Facet; filters: string[] }): JSX.Element {
  const filter = filterFor(facet);
  const isChosen = filters.includes(filter);
  const toggle = (): void =>
    changeFilters((now) => [...now.filter((other) => other !== filter), ...(isChosen ? [] : [filter])]);
  return (
    <label class="value">
      <input type="checkbox" checked={isChosen} onChange={toggle} />
      <span>{fieldText({ [facet.field]: facet.value }, facet.field)}</span>{' '}
      <span class="muted">{facet.count.toLocaleString(language)}</span>
    </label>
  );
}

function Values({ field, first, asked, filters }: FacetsProps & { field: string; first: Facet[] }): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const [having, setHaving] = useState('');
  const [typed, setTyped] = useTyped(having, setHaving);
  const query = showsAll && { ...asked, field, having: having.trim() };
  const all = useLoad(async () => (query ? api('GET /search/values', { query }) : undefined), [query]);
  const few = first.filter((facet, index) => index < SHOWN_AT_FIRST || filters.includes(filterFor(facet)));
  const values = (showsAll && all.data?.facets) || few;
  return (
    <fieldset>
      <legend>{label(field)}</legend>
      {showsAll && <Input label={t('Find a value')} type="search" value={typed} onChange={setTyped} />}
      <ProblemNote problem={all.problem} retry={all.reload} />
      <div class={showsAll ? 'values all' : 'values'}>
        {values.map((facet) => (
          <Value key={filterFor(facet)} facet={facet} filters={filters} />
        ))}
        {showsAll && all.data?.more_values.includes(field) && <p class="muted">{t('Type to find the rest.')}</p>}
      </div>
      {(showsAll || few.length < first.length || first.length === 0) && (
        <button type="button" class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {t(showsAll ? 'Fewer values' : 'All values')}
        </button>
      )}
    </fieldset>
  );
}

export function Facets({ found, asked, filters }: FacetsProps & { found: Answer }): JSX.Element {
  // A value that every row has narrows nothing.
  const isOfUse = (facet: Facet): boolean => facet.count !== found.total || filters.includes(filterFor(facet));
  const fields = [...groupBy(found.facets, ({ field }) => field)].filter(
    ([, values]) => values.length > 1 || values.some(isOfUse),
  );
  // The server leaves a field uncounted where that would hold the list up.
  for (const field of found.more_values)
    if (!found.facets.some((facet) => facet.field === field)) fields.push([field, []]);
  const groupOf = ([field, values]: [string, Facet[]]): JSX.Element => (
    <Values key={field} field={field} first={values} asked={asked} filters={filters} />
  );
  const aside = fields.filter(([field]) => asked.in === 'offers' && SELLERS_WORDS.includes(field));
  return (
    <>
      {fields.filter((one) => !aside.includes(one)).map(groupOf)}
      {aside.length > 0 && (
        <details>
          <summary>{t('In the sellers’ words')}</summary>
          <div class="stack">{aside.map(groupOf)}</div>
        </details>
      )}
    </>
  );
}

import type { JSX } from 'preact';
import { linkToPage } from '../browse/place.ts';
import { label, language } from '../i18n/index.ts';
import { useApi } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import type { Usage } from '../lib/types.ts';
import type { Fact } from '../ui/data.tsx';
import { FactList, nameList } from '../ui/data.tsx';
import { Await } from '../ui/states.tsx';

/** What tells a stored name from its namesake. */
export function UsageFacts({
  usage: { artist, releases, sellers, barcodes, offers, slug },
}: {
  usage: Usage;
}): JSX.Element {
  const facts = {
    artist,
    items: nameList(releases),
    barcode: barcodes.join(', '),
    sellers: nameList(sellers),
    offers: offers.toLocaleString(language),
    slug,
  };
  return (
    <FactList facts={Object.entries(facts).flatMap(([name, text]): Fact[] => (text ? [[label(name), text]] : []))} />
  );
}

export function UsageCard({ id, name, heading }: { id: string; name: string; heading: string }): JSX.Element {
  const usage = useApi('GET /names/:id/usage', { id });
  return (
    <section class="card" aria-busy={usage.stale}>
      <h3>{heading}</h3>
      <p class="name">{name}</p>
      <Await loaded={usage}>{(loaded) => <UsageFacts usage={loaded} />}</Await>
    </section>
  );
}

/** With no id, the list. */
export function pageOfName(kind: string, id: string | undefined): string {
  const list = kind === 'item' ? 'items' : 'entities';
  return id ? linkToPage(list, id) : linkTo(`browse/${list}`);
}

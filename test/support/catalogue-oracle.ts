// What a catalogue must show, worked out from all its facts and offers in the plainest way. It imports nothing from Sluice.

const VARIOUS = ['various', 'va', 'various artists'];
const BARCODES = /^\d{8}$|^\d{12,13}$/;

const low = (text) => (text ?? '').toLowerCase();
const once = (list) => [...new Set(list)];
const sorted = (list) => once(list ?? []).sort();
const older = (a, b) => a.created_at - b.created_at || (a._id < b._id ? -1 : 1);

function barcodeOf({ barcode }) {
  if (!BARCODES.test(barcode ?? '')) return undefined;
  const sum = [...barcode].reverse().reduce((total, digit, at) => total + digit * (at % 2 ? 3 : 1), 0);
  return sum % 10 === 0 ? barcode.replace(/^0+/, '') : undefined;
}

/** Which names exist, and which row each is shown as. */
class Names {
  root = new Map();

  constructor(facts) {
    const all = (type) => facts.filter((fact) => fact.type === type).sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
    this.stored = new Map(all('name').map((name) => [name._id, name]));
    const areStored = (ids = []) => ids.every((id) => this.stored.has(id));
    this.credits = all('credit').filter(({ artist_ids }) => areStored(artist_ids));
    this.live = all('name').filter((name) => areStored(this.artists(name)));
    for (const { _id } of this.live) this.root.set(_id, _id);
    // Which releases are one depends on which artists are.
    for (const areReleases of [false, true]) {
      const ofThese = ({ kind }) => (kind === 'item') === areReleases;
      this.joinTwins(this.live.filter(ofThese));
      for (const { from, into, premise } of all('merge').filter(ofThese))
        if (this.root.has(from) && this.root.has(into) && this.holds(premise)) this.join(from, into);
    }
    const isLive = (id) => id === null || this.root.has(id);
    this.binds = all('bind').filter(
      ({ key, name_id, dropped, premise }) =>
        !dropped && isLive(name_id) && areStored(key.artist_ids) && this.holds(premise),
    );
  }

  artists = (name) => this.credits.findLast(({ name_id }) => name_id === name._id)?.artist_ids ?? name.artist_ids;
  roots = (ids = []) => once(ids.map((id) => this.root.get(id) ?? id));
  scope = (ids) => this.roots(ids).sort().join();
  holds = (premise) => !premise || this.scope(premise[0]) === this.scope(premise[1]);
  line = (ids) =>
    this.roots(ids)
      .map((id) => this.stored.get(id).name)
      .join('; ') || null;
  isCompilation = (ids) => VARIOUS.includes(low(this.line(ids)));
  text = (kind, { spelling, detail, artist_ids }) => `${kind}|${spelling}|${detail ?? ''}|${this.scope(artist_ids)}`;
  keys = (name) => name.bindings.map((key) => ({ ...key, artist_ids: key.artist_ids ?? this.artists(name) }));
  has = (name, kind, key) =>
    name.kind === kind &&
    this.keys(name).some((own) => own.spelling === key.spelling && this.text(kind, own) === this.text(kind, key));
  decision = (kind, key) =>
    this.binds.findLast(
      (bind) => bind.key.spelling === key.spelling && this.text(bind.kind, bind.key) === this.text(kind, key),
    );

  join(from, into) {
    const was = this.root.get(from);
    const is = was === from && this.root.get(into) === from ? into : this.root.get(into);
    for (const [id, root] of this.root) if (root === was) this.root.set(id, is);
  }

  joinTwins(names) {
    const moved = ({ _id, artist_ids = [] }) =>
      2 * this.credits.some(({ name_id, review_id }) => name_id === _id && review_id) +
      artist_ids.some((id) => this.root.get(id) !== id);
    const isTelling = ({ detail, artist_ids = [] }) =>
      artist_ids.every((id) => this.root.has(id)) && (detail || !this.isCompilation(artist_ids));
    for (const name of names)
      for (const key of this.keys(name).filter(isTelling))
        for (const twin of names.filter((other) => other !== name && this.has(other, name.kind, key))) {
          const roots = [name, twin].map(({ _id }) => this.stored.get(this.root.get(_id)));
          const [into, from] = roots.sort((a, b) => moved(a) - moved(b) || older(a, b));
          this.join(from._id, into._id);
        }
  }
}

/** The details of an offer that a decision may be about, the most specific first. */
function detailsOf(offer, kind) {
  const title = kind === 'item' ? '' : `title:${low(offer.title)}`;
  const number = low(offer.catalog_number).replace(/[\s-]/g, '');
  const values = { barcode: barcodeOf(offer), number, label: low(offer.label), seller: low(offer.seller) };
  const own = Object.entries(values).flatMap(([what, value]) =>
    value ? `${title && `${title}\n`}${what}:${value}` : [],
  );
  return [`offer:${offer.first_id ?? offer._id}`, ...own, ...(title ? [title] : [])];
}

/** `{name}`, `{question}`, `{}` for a skipped name, or `{unknown}` where a verdict is missing. */
function follow(names, open, { kind, spelling, artist_ids, details, barcode, isMarked }) {
  const key = (detail) => ({ spelling, detail, artist_ids });
  const isCalledSo = (name) =>
    (name.kind === kind &&
      names.root.get(name._id) === name._id &&
      low(name.name) === spelling &&
      names.scope(names.artists(name)) === names.scope(artist_ids)) ||
    names.has(name, kind, key());
  const isAmbiguous = isMarked && names.roots(names.live.filter(isCalledSo).map(({ _id }) => _id)).length > 1;
  let last = isMarked ? ['namesakes', undefined] : [undefined];
  if (isAmbiguous) last = ['namesakes'];
  if (barcode && (isAmbiguous || names.isCompilation(artist_ids))) last = [`barcode:${barcode}`];

  const decision = [...details, ...last].map((detail) => names.decision(kind, key(detail))).find(Boolean);
  if (decision) return { name: decision.name_id ?? undefined };
  const judged = key(last.at(-1));
  const bound = names.live.filter((name) => names.has(name, kind, judged)).sort(older);
  const name = bound.find((each) => String(names.artists(each)) === String(artist_ids)) ?? bound[0];
  if (name) return { name: name._id };
  const asked = open.filter((each) => names.text(each.kind, each.key) === names.text(kind, judged)).sort(older);
  const question = asked.find(({ stands_alone }) => stands_alone) ?? asked[0];
  return question ? { question: question._id } : { unknown: true };
}

function linkOffer(names, open, offer) {
  const link = (kind, texts, artist_ids) =>
    once(texts.filter(Boolean).map(low)).map((spelling) => {
      const isMarked = offer.among_namesakes?.includes(`${kind}:${spelling}`);
      const barcode = kind === 'item' && barcodeOf(offer);
      return follow(names, open, { kind, spelling, artist_ids, details: detailsOf(offer, kind), barcode, isMarked });
    });
  const artists = link('artist', (offer.artist ?? '').split(/ \/ |; /));
  const items = artists.every(({ name }) => name)
    ? link('item', [offer.title], once(artists.map(({ name }) => name)))
    : [];
  const [labels, styles, sellers] = [
    link('label', [offer.label]),
    link('style', offer.styles),
    link('seller', [offer.seller]),
  ];
  const ids = (links) => names.roots(links.flatMap(({ name }) => name ?? []));
  const all = [...artists, ...items, ...labels, ...styles, ...sellers];
  return {
    item_id: ids(items)[0] ?? null,
    artist_ids: ids(artists),
    label_id: ids(labels)[0] ?? null,
    style_ids: ids(styles),
    seller_id: ids(sellers)[0] ?? null,
    waitsOn: sorted(all.flatMap(({ question, unknown }) => question ?? (unknown ? 'a verdict' : []))),
  };
}

function describeRow(names, facts, listings, offers, root) {
  const { _id, kind, name } = root;
  const members = names.live.filter((each) => names.root.get(each._id) === _id);
  const binds = names.binds.filter(({ name_id }) => names.root.get(name_id) === _id);
  const listed = listings.filter(({ link }) => names.root.get(link.name) === _id);
  const created = listings.filter(({ name_id }) => names.root.get(name_id) === _id);
  const isWanted = members.some(({ kept }) => kept) || created.length > 0;
  const isDecidedOn = kind !== 'item' && members.length + binds.length + listed.length > 1;
  const isKept = (isWanted || isDecidedOn) && !facts.some(({ type, name_id }) => type === 'hide' && name_id === _id);

  const lost = [...members.flatMap(names.keys), ...binds.map(({ key }) => key)].flatMap((key) => {
    const decision = !key.detail && names.decision(kind, key);
    const isSplit = decision && !facts.some(({ _id }) => _id === decision.review_id);
    return isSplit && names.root.get(decision.name_id) !== _id ? key.spelling : [];
  });
  const ownNames = members
    .filter((each) => each.bindings.some(({ spelling }) => spelling === low(each.name)))
    .map((each) => each.name);
  const all = [...ownNames, ...[...members, ...binds, ...listed].flatMap(({ synonyms }) => synonyms ?? [])].map(low);
  const row = {
    kind,
    name,
    synonyms: sorted(
      all.filter((each) => (each !== low(name) || root.synonyms.map(low).includes(each)) && !lost.includes(each)),
    ),
  };
  if (kind !== 'item') return { isKept, row };

  const own = offers.filter(({ item_id }) => item_id === _id);
  const chosen = names.roots(members.flatMap(({ style_ids = [] }) => style_ids).filter((id) => names.root.has(id)));
  const styles = [...chosen, ...own.flatMap(({ style_ids }) => style_ids)];
  const artist_ids = names.roots(names.artists(root));
  const style_ids = sorted(styles.filter((id) => !names.roots(root.dropped_style_ids).includes(id)));
  const barcodes = sorted(own.flatMap((offer) => barcodeOf(offer) ?? []));
  return { isKept, row: { ...row, artist: names.line(artist_ids), artist_ids, style_ids, barcodes } };
}

function sharedBarcodes(names, facts, rows) {
  const releases = Object.keys(rows)
    .filter((id) => rows[id].kind === 'item')
    .map((id) => names.stored.get(id))
    .sort(older);
  const areApart = (one, other) =>
    facts.some(({ type, ids }) => type === 'apart' && names.scope(ids) === names.scope([one, other]));
  return releases.flatMap(({ _id }, at) =>
    rows[_id].barcodes.flatMap((barcode) => {
      const others = releases
        .slice(0, at)
        .filter((other) => rows[other._id].barcodes.includes(barcode) && !areApart(_id, other._id));
      // A review shows up to five candidates.
      return others.length > 0 ? `${barcode}: ${_id} or ${others.slice(0, 5).map((other) => other._id)}` : [];
    }),
  );
}

/** The links of each offer, each row by its id, the ids of the open questions, and the barcodes that releases share. */
export function expectedCatalogue(storedFacts, storedOffers) {
  const facts = storedFacts.filter(({ undone }) => !undone);
  const names = new Names(facts);
  const isAnswered = ({ _id }) => facts.some(({ type, review_id }) => type === 'bind' && review_id === _id);
  const open = facts.filter(
    (fact) =>
      fact.type === 'question' && !isAnswered(fact) && (fact.key.artist_ids ?? []).every((id) => names.root.has(id)),
  );
  const links = Object.fromEntries(storedOffers.map((offer) => [offer._id, linkOffer(names, open, offer)]));
  const offers = storedOffers.map((offer) => ({ ...offer, ...links[offer._id] }));
  const listings = facts
    .filter(({ type }) => type === 'listing')
    .map((each) => ({
      ...each,
      link: follow(names, open, { ...each.key, kind: each.kind, details: [], isMarked: each.among_namesakes }),
    }));

  const rows = {};
  const used = new Set(
    offers.flatMap((each) => [each.item_id, each.label_id, each.seller_id, ...each.artist_ids, ...each.style_ids]),
  );
  const roots = names.live.filter(({ _id }) => names.root.get(_id) === _id);
  for (const root of roots.sort((a, b) => (b.kind === 'item') - (a.kind === 'item'))) {
    const { isKept, row } = describeRow(names, facts, listings, offers, root);
    if (!isKept && !used.has(root._id)) continue;
    rows[root._id] = row;
    for (const id of [...(row.artist_ids ?? []), ...(row.style_ids ?? [])]) used.add(id);
  }
  const waitedOn = [
    ...offers.flatMap(({ waitsOn }) => waitsOn),
    ...listings.flatMap((each) => [each.link.question, each.question_id]),
  ];
  const questions = sorted(
    open.filter(({ _id, stands_alone }) => stands_alone || waitedOn.includes(_id)).map(({ _id }) => _id),
  );
  return { links, rows, questions, barcodes: sorted(sharedBarcodes(names, facts, rows)) };
}

/** The same shape, from rows as Sluice stores them. */
export function actualCatalogue({ rows, offers, reviews }) {
  const pending = reviews.filter(({ status, lookup }) => status === 'pending' && lookup);
  const questions = sorted(pending.filter(({ lookup }) => !lookup.barcode).map(({ _id }) => _id));
  const linksOf = ({ item_id, artist_ids, label_id, style_ids, seller_id, review_ids }) => {
    return {
      item_id,
      artist_ids,
      label_id,
      style_ids,
      seller_id,
      waitsOn: sorted(review_ids.filter((id) => questions.includes(id))),
    };
  };
  const shown = ({ kind, name, title, synonyms, artist, artist_ids, style_ids, barcodes }) => ({
    kind: kind ?? 'item',
    name: name ?? title,
    synonyms: sorted(synonyms.map(low)),
    ...(!kind && { artist, artist_ids, style_ids: sorted(style_ids), barcodes: sorted(barcodes) }),
  });
  const barcodes = pending
    .filter(({ lookup }) => lookup.barcode)
    .map(
      ({ lookup, incoming_data, duplicates }) =>
        `${lookup.barcode}: ${incoming_data.id} or ${duplicates.map(({ id }) => id)}`,
    );
  return {
    links: Object.fromEntries(offers.map((offer) => [offer._id, linksOf(offer)])),
    rows: Object.fromEntries(rows.map((row) => [row._id, shown(row)])),
    questions,
    barcodes: barcodes.sort(),
  };
}

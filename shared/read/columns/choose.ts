import { columnsComputedFrom, isComputedAfresh } from '../../model/computing.ts';
import type { Choice, TableColumn } from '../../model/format.ts';
import { columnsNamedBy } from '../../model/mapping.ts';
import { isJoinedPath } from '../../model/records/joined.ts';
import { type FieldNames, findColumn, namesIn } from '../../model/records/pick.ts';
import type { ChosenColumns } from '../../model/records/raw.ts';
import type { Settings } from '../../model/source.ts';
import { besideTheTable, Candidate, type Decision, settingValue } from './evidence.ts';
import { SUMMARY_RANK, type TextRole } from './headers.ts';
import { chooseOwnId, doubtAboutId } from './own-id.ts';
import { choosePrice, saleColumns } from './price.ts';
import { doubtAboutScale } from './scale.ts';
import { chooseQuantity, chooseStatuses } from './stock.ts';
import { LAST_RESORT, textRank, titleQuestion } from './text-rank.ts';
import { findCurrencies, findTitle, missingArtist, missingPrice, missingStatus, missingStock } from './unread.ts';
import { variantColumns } from './variants.ts';

export type Role = Exclude<TextRole, 'id'> | 'price' | 'quantity' | 'status';

/** What a target looks for among the columns. */
export interface Needs {
  roles: Role[];
  /** Each record is for sale, and is one of possibly several copies. Otherwise a table may be about anything. */
  areOffers: boolean;
  /** By role: the names that need no evidence. */
  usualNames?: Partial<Record<Role | 'id', string[]>>;
  /** By role: a test of values that are telling enough under any header. */
  recognises?: Partial<Record<Role, (value: string) => boolean>>;
}

/** Gives each column at most one role: by the mapping, then by its header, then by its values alone. */
class Chooser {
  private readonly decided = new Map<Role, Decision>();
  /** The roles that the mapping or a usual name has settled. */
  private readonly settled = new Set<Role>();
  private readonly headers: string[];
  private free: Candidate[];

  constructor(
    private readonly all: Candidate[],
    private readonly settings: Settings,
    private readonly needs: Needs,
  ) {
    const beside = besideTheTable(all);
    this.free = all.filter((column) => !beside.has(column));
    this.headers = all.map(({ name }) => name);
  }

  choose(): Choice {
    const { settings, needs } = this;
    const isTable = this.all[0]?.hasCells;
    this.decideByName();
    this.decide('price', (free) => this.priceAmong(free));
    this.decide('quantity', chooseQuantity);
    this.decide('status', (free) => ({ columns: chooseStatuses(free, settings.quantityField !== null) }));
    this.decideTexts();
    this.addFallbackTexts();

    const [usualId] = settings.idField === undefined ? this.usual('id') : [];
    const ownId = settings.idField === undefined ? (usualId ?? chooseOwnId(this.all, needs.areOffers)) : undefined;
    const tracking = this.trackingColumn();
    const supporting: ChosenColumns = {
      ...(ownId && { ownId: ownId.name }),
      ...(tracking && { tracking: tracking.name }),
      ...saleColumns(this.columnsOf('price'), this.all),
      ...(needs.areOffers && isTable && variantColumns(this.headers)),
    };
    const taken = [
      ...Object.values(supporting).flat(),
      ...columnsNamedBy(settings, this.headers),
      ...columnsComputedFrom(settings),
    ];
    this.free = this.free.filter(({ name, values }) => values.length > 0 && !taken.includes(name));
    if (isTable) this.decideByValues(ownId !== undefined);

    const filled = needs.roles.filter((role) => this.columnsOf(role).length > 0);
    return {
      chosen: {
        ...Object.fromEntries(filled.map((role) => [`${role}Field`, settingValue(this.columnsOf(role))])),
        ...supporting,
      },
      question:
        [...this.decided].find(([role, { question }]) => question && !isComputedAfresh(role, settings))?.[1].question ??
        (usualId && !settings.compute?.id ? doubtAboutId(usualId, this.all) : undefined),
    };
  }

  /** Whether a shop tracks stock says something only of its own counts, not of a warehouse's that `quantityField` names. */
  private trackingColumn(): Candidate | undefined {
    const tracking = this.free.find(({ meaning }) => meaning.isTracking);
    const counts = this.columnsOf('quantity');
    if (!tracking || counts.length === 0) return undefined;
    if (this.settings.quantityField === undefined) return tracking;
    const unaided = chooseQuantity(this.all);
    return !unaided.question && counts.every((count) => unaided.columns.includes(count)) ? tracking : undefined;
  }

  private columnsOf(role: Role): Candidate[] {
    return this.decided.get(role)?.columns ?? [];
  }

  private isOpen(role: Role): boolean {
    return this.needs.roles.includes(role) && !this.settled.has(role);
  }

  private set(role: Role, decision: Decision): void {
    this.decided.set(role, decision);
    this.free = this.free.filter((column) => !decision.columns.includes(column));
  }

  private decide(role: Role, choose: (free: Candidate[]) => Decision): void {
    if (this.isOpen(role) && !this.decided.has(role)) this.set(role, choose(this.free));
  }

  /** Reconsiders a role by the values of the columns that nothing reads, unless it is mapped or already a question. */
  private revise(role: Role, look: (unread: Candidate[], chosen: Candidate[]) => Decision | undefined): void {
    if (!this.isOpen(role) || this.decided.get(role)?.question) return;
    const decision = look(this.free, this.columnsOf(role));
    if (decision) this.set(role, decision);
  }

  private named(fields: FieldNames | null | undefined): Candidate[] {
    return namesIn(fields).flatMap((field) => {
      const name = findColumn(this.headers, field);
      const column = this.all.find((candidate) => candidate.name === name);
      // Outside a table it may be a dotted path, or a key that only other records have.
      const isElsewhere = !this.all[0]?.hasCells || isJoinedPath(field, this.settings);
      return column ?? (isElsewhere ? new Candidate(String(field)) : []);
    });
  }

  private usual(role: Role | 'id'): Candidate[] {
    const names = this.needs.usualNames?.[role]?.filter((name) => findColumn(this.headers, name));
    return this.named(names).filter(({ isEmpty }) => !isEmpty);
  }

  private decideByName(): void {
    for (const role of this.needs.roles) {
      const mapped = this.settings[`${role}Field`];
      // In a table, a sale price beside "price" is still the one to pay.
      const usual = this.usual(role).filter(({ hasCells }) => role !== 'price' || !hasCells);
      if (mapped === undefined && usual.length === 0) continue;
      this.set(role, { columns: mapped === undefined ? usual : this.named(mapped) });
      this.settled.add(role);
    }
  }

  private priceAmong(free: Candidate[]): Decision {
    // In a table that may be about anything, "Base" or "USD" alone is no price.
    if (!this.needs.areOffers && !free.some(({ meaning }) => meaning.price?.isNamed)) return { columns: [] };
    const decision = choosePrice(free);
    const usual = this.usual('price');
    return usual.length > 0 && decision.question ? { columns: usual } : decision;
  }

  /** The surest pairs of a column and a role come first. */
  private decideTexts(): void {
    const pairs = this.needs.roles.flatMap((role) =>
      this.free.flatMap((column) => {
        const rank = textRank(column, role);
        return rank === undefined ? [] : [{ role, column, rank }];
      }),
    );
    for (const { role, column, rank } of pairs.sort((a, b) => a.rank - b.rank)) {
      if (!this.free.includes(column)) continue;
      this.decide(role, (free) => ({
        columns: [column],
        question: role === 'title' ? titleQuestion(column, rank, free) : undefined,
      }));
    }
    const [[title], [artist]] = [this.columnsOf('title'), this.columnsOf('artist')];
    // "Composer" or an empty column is no match for the artist in the title's own cell.
    if (title?.meaning.artistAndTitle && this.isOpen('artist') && (!artist || (textRank(artist, 'artist') ?? 0) > 1))
      this.set('artist', { columns: [title] });
  }

  /** A record whose description is blank takes its short one. */
  private addFallbackTexts(): void {
    if (!this.needs.roles.includes('content') || this.settings.contentField !== undefined) return;
    const summaries = this.free.filter((column) => textRank(column, 'content') === SUMMARY_RANK);
    if (summaries.length > 0) this.set('content', { columns: [...this.columnsOf('content'), ...summaries] });
  }

  /** Whether nothing but a title would be stored. The numbers beside it are then what the list is for, and may be prices. */
  private isBareList(hasId: boolean): boolean {
    const { fields, schema, idField, compute, joined } = this.settings;
    const hasMore = (['content', 'url', 'tags', 'date'] as const).some((role) => this.columnsOf(role).length > 0);
    return !hasId && !hasMore && (fields ?? schema ?? idField ?? compute ?? joined) === undefined;
  }

  private decideByValues(hasId: boolean): void {
    const { all, needs, settings } = this;
    for (const role of needs.roles) {
      const test = needs.recognises?.[role];
      this.revise(role, (unread, chosen) => {
        const holders = unread.filter((column) => test && !column.hasTextRole && column.holds(test, 0.8));
        return chosen.length === 0 && holders.length === 1 ? { columns: holders } : undefined;
      });
    }
    const sells = needs.areOffers || all.some(({ meaning: { stock, isSku } }) => isSku || stock?.kind === 'stock');
    this.revise('price', (unread, chosen) => missingPrice(unread, chosen, sells));
    if (!sells && this.isBareList(hasId)) this.revise('price', (unread, chosen) => missingPrice(unread, chosen, true));
    const prices = this.columnsOf('price');
    this.revise('currency', (unread, chosen) =>
      chosen.length > 0 ? undefined : findCurrencies(unread, prices, settings.currency),
    );
    this.revise('title', (unread, [chosen]) => this.titleAmong(unread, chosen));
    // "Availability" over numbers gives the counts itself.
    const statusCounts = this.columnsOf('status').some((column) => column.holds((value) => Number(value) > 1, 0.5));
    if (!statusCounts) this.revise('quantity', (unread, chosen) => missingStock(unread, chosen, prices.at(-1)));
    if (this.columnsOf('quantity').length === 0) this.revise('status', missingStatus);
    this.revise('artist', (unread, chosen) =>
      chosen.length > 0 ? undefined : missingArtist(unread, this.columnsOf('title'), this.columnsOf('format')),
    );
  }

  private titleAmong(unread: Candidate[], chosen: Candidate | undefined): Decision | undefined {
    if (chosen && (textRank(chosen, 'title') ?? 0) < LAST_RESORT) return undefined;
    const isPriced = this.columnsOf('price').length > 0;
    const [content] = this.columnsOf('content').filter(({ isEmpty }) => !isEmpty);
    // A text needs no title, but goods do, and may be named by their description alone.
    if (content) return isPriced && content.meaning.ranks.title !== undefined ? { columns: [content] } : undefined;
    const rows = Math.max(...this.all.map(({ filled }) => filled));
    const decision = findTitle(unread, chosen, rows, isPriced);
    // A source that copies what it wants of a table is not asked for more.
    const copiesColumns = !this.needs.areOffers && (this.settings.fields ?? this.settings.schema) !== undefined;
    return decision?.question && copiesColumns ? undefined : decision;
  }
}

/**
 * For records that are no table, `columns` are their keys, which are all that there is to go by. `others` take no role,
 * but may say what a price counts.
 */
export function chooseColumns(
  columns: (TableColumn | string)[],
  settings: Settings,
  needs: Needs,
  others: TableColumn[] = [],
): Choice {
  const candidates = columns.map((column) => new Candidate(column));
  const choice = new Chooser(candidates, settings, needs).choose();
  return { ...choice, question: doubtAboutScale(choice, [...candidates, ...others], settings) ?? choice.question };
}

import { mapped, present } from '../../base/lists.ts';
import { type Notice, notice } from '../../base/notices.ts';
import { quote, type Warn } from '../../base/warnings.ts';
import type { Origin, RawRecord } from '../../model/records/raw.ts';
import { type FoundRecord, parsed } from '../../model/records/unparsed.ts';
import type { LastAnswer } from '../../model/rows/source.ts';
import type { ReadServices } from '../../model/services.ts';
import type { Config } from '../../model/source.ts';
import { isComputed } from '../columns/sample.ts';
import type { Opened, Opening } from '../opening.ts';
import { failAs, openJoined } from './open.ts';
import { Partners } from './partners.ts';

type Request = Pick<Opening, 'source' | 'spool' | 'known'> & { warn: Warn };

/** The files that are joined to a source, for one read of it. */
export class Joins {
  private readonly all: Partners[];
  private readonly opened = new Map<Partners, Opened>();
  private readonly origins = new WeakMap<Origin, Origin>();
  /** The settings that the source's own columns serve. */
  private served: string[] = [];

  private constructor(
    private readonly services: ReadServices,
    private readonly request: Request,
  ) {
    this.all = Object.entries(request.source.config.join ?? {}).map(
      ([name, file]) => new Partners(name, file, request.spool),
    );
  }

  /** Asks for each file, conditionally where the last read's answer is known. */
  static async open(services: ReadServices, request: Request): Promise<Joins> {
    const joins = new Joins(services, request);
    const { known } = request;
    for (const partners of joins.all) await joins.open(partners, known && (known.joined?.[partners.name] ?? {}));
    return joins;
  }

  /** If any has, the source's own file must be read although it is the same. */
  get haveChanged(): boolean {
    return [...this.opened.values()].some(({ pages }) => pages);
  }

  /** By name: how the next read will know each file again. One that has pages is always read. */
  get answers(): Record<string, LastAnswer> {
    const { known } = this.request;
    const answers = [...this.opened].map(([{ name }, { pages, answer }]) => [
      name,
      pages ? (answer ?? {}) : { ...known?.joined?.[name], ...answer },
    ]);
    return Object.fromEntries(answers);
  }

  /** Reads every file, also those that have not changed. */
  async read(): Promise<void> {
    for (const partners of this.all) {
      const pages = this.opened.get(partners)?.pages ?? (await this.open(partners, {})).pages;
      if (pages) await partners.read(pages).catch(failAs(partners));
    }
  }

  /** The records with their partners, which are then part of their checksums. Each loop counts them anew, so make only one. */
  complete(records: Iterable<FoundRecord>): Iterable<RawRecord> {
    return mapped(records, (found) => {
      const record = parsed(found);
      if (record.problem) return record;
      const pairs = this.all.map((partners) => [partners.name, partners.partnerOf(record)]);
      const partners = Object.fromEntries(pairs.filter(([, partner]) => partner));
      return { ...record, origin: this.originOf(record.origin), inherited: { ...record.inherited, partners } };
    });
  }

  report(isWhole: boolean): void {
    const { source, warn } = this.request;
    for (const partners of this.all) {
      const { name, warnings, questions } = partners;
      const tell = (what: Notice): void => warn(notice('in_joined_file', { name: quote(name), what }));
      partners.report(isWhole, tell);
      for (const warning of warnings.report.notices) tell(warning);
      for (const { setting, candidates, isOfScale } of questions.values()) {
        const isSettled =
          present(source.config[setting as keyof Config]) ||
          this.served.includes(setting) ||
          isComputed(setting, { compute: source.config.compute });
        const paths = candidates.flatMap(({ value }) => (typeof value === 'string' ? quote(`${name}.${value}`) : []));
        if (!isSettled) tell(notice(isOfScale ? 'join_price_in_cents' : 'join_column_unsure', { setting, paths }));
      }
    }
  }

  private async open(partners: Partners, known: LastAnswer | undefined): Promise<Opened> {
    const opened = await openJoined(this.services, { ...this.request, known }, partners).catch(failAs(partners));
    this.opened.set(partners, opened);
    return opened;
  }

  private originOf(own: Origin): Origin {
    let origin = this.origins.get(own);
    if (!origin) {
      origin = { ...own, joins: Object.fromEntries(this.all.map((partners) => [partners.name, partners.origin])) };
      this.origins.set(own, origin);
      this.served = Object.keys(own.chosen ?? {});
    }
    return origin;
  }
}

import { batches, present } from '../../base/lists.ts';
import type { Warn } from '../../base/warnings.ts';
import type { Trigger } from '../../model/rows/run.ts';
import type { ReadServices, Services } from '../../model/services.ts';
import type { Store } from '../../model/store.ts';
import type { Supplier, SupplierContext } from '../../model/supplier.ts';
import type { Target } from '../../model/target.ts';
import { fieldsOf } from '../../read/dialects/index.ts';
import { readLedgerByKeys, recordId } from '../../store/ledger.ts';
import { packer, withSupplement } from '../chunk.ts';
import { computedAnew } from '../compute/load.ts';
import type { Planned } from './assign.ts';
import type { Reading } from './read-source.ts';
import { fieldsOfRecord } from './row-of.ts';

const AT_A_TIME = 500;

/** Adds to the records of one run or dry run what their target fetches for them. */
export class Supplements {
  private readonly supplied = new Set<string>();

  private constructor(
    private readonly target: Target,
    private readonly context: SupplierContext & { store: Store },
    private readonly supplier: Supplier | undefined,
  ) {}

  /** A dry run has no `trigger`. */
  static async for(
    services: ReadServices & Pick<Services, 'store'>,
    { source, target, mapping }: Reading<unknown>,
    warn: Warn,
    trigger?: Trigger,
  ): Promise<Supplements> {
    const context = { services, store: services.store, source, mapping, warn, trigger };
    return new Supplements(target, context, await target.supplier?.(context));
  }

  /** For records that are about to be sent. */
  async addTo(records: Planned[]): Promise<void> {
    if (!this.supplier) return;
    for (const part of batches(records, AT_A_TIME)) {
      const supplements = await this.supplier.supply(
        part.map((record) => ({ fields: fieldsOfRecord(this.context, record), sharedClues: record.sharedClues })),
      );
      for (const [index, record] of part.entries()) {
        const supplement = supplements[index];
        if (supplement) record.content = withSupplement(record.content, supplement);
        this.supplied.add(record.id);
      }
    }
  }

  /**
   * Asked once the read is over: earlier records, with another try at their supplement. They need not be in the source
   * any more, and must be written although the ledger has them as applied.
   */
  async retried(): Promise<Planned[]> {
    const { target, supplier } = this;
    const { store, mapping } = this.context;
    if (!supplier) return [];
    const pack = packer(mapping);
    const waiting = (await computedAnew(target, mapping, await supplier.unfinished()))
      .map((record) => fieldsOf(record, mapping.settings))
      .map((fields) => ({ fields, id: recordId(mapping, target.identify(fields, mapping), fields.record.sharedLink) }))
      .filter(({ id }) => !this.supplied.has(id));
    const ledger = await readLedgerByKeys(
      store,
      waiting.map(({ id }) => id),
    );
    const records = waiting.map(({ fields, id }): Planned | undefined => {
      const row = ledger.get(id);
      const { origin, place, sharedLink = false } = fields.record;
      // A version that is still on its way is newer than this one.
      if (row && row.wanted !== row.applied) return undefined;
      return { id, key: id, row, origin, place, sharedLink, content: pack(fields.record) };
    });
    const due = records.filter(present);
    await this.addTo(due);
    return due;
  }
}

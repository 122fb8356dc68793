import { isRefusedByDatabase } from '../../base/errors.ts';
import { MINUTE } from '../../base/limits.ts';
import type { QueueServices } from '../../model/services.ts';
import type { Store } from '../../model/store.ts';
import { causeOf } from '../../model/target.ts';
import { rejectedIn, saveRejections } from '../../store/rejections.ts';
import { inParts, inTransaction } from '../../store/transaction.ts';
import { loadTarget } from '../../targets/lookup.ts';
import { type Chunk, recordsIn } from '../chunk.ts';
import { settleRun } from '../runs.ts';
import { ChunkIsOver, commitSteps, type Step, stepsOf } from './commit.ts';

const TIME_TO_ISOLATE = MINUTE;

function isRefusal(error: unknown): boolean {
  return isRefusedByDatabase(error) || (error instanceof Error && error.name === 'BSONError');
}

/** Throws if anything is left unwritten. What the database refuses does not hold back the rest of its chunk. */
export async function applyChunk({ store, telemetry }: QueueServices, chunk: Chunk): Promise<void> {
  const { records, ...header } = chunk;
  const target = await loadTarget(chunk.mapping.target);
  const stored = records ? undefined : await store.chunks.findOne({ _id: chunk.id });
  const steps = stepsOf(target, header, records ?? recordsIn(stored?.payload));
  const applyAtOnce = async (store: Store, part: Step[], closes: boolean): Promise<void> => {
    const counts = await inTransaction(store, causeOf(header), async (tx) => {
      const written = await commitSteps(tx, target, header, part, closes);
      await saveRejections(tx, header.mapping.sourceId, header.runId, rejectedIn(tx.changes));
      return written;
    });
    telemetry.count('RecordsWritten', counts.added + counts.changed + counts.removed);
    telemetry.count('RecordsRejected', counts.rejected);
    telemetry.info('applied', { source: chunk.mapping.sourceId, run: chunk.runId, chunk: chunk.id, ...counts });
  };

  const apply = async (all: Step[], closes: boolean): Promise<void> => {
    if (all.length === 0) return applyAtOnce(store, all, closes);
    await inParts(store, all, {}, (limited, part, isLast) => applyAtOnce(limited, part, closes && isLast));
  };

  const deadline = Date.now() + TIME_TO_ISOLATE;
  /** Halves the chunk down to the refused records, and returns the first refusal that remains. */
  const isolate = async (part: Step[], closes: boolean): Promise<unknown> => {
    try {
      return await apply(part, closes);
    } catch (error) {
      if (error instanceof ChunkIsOver) return undefined;
      if (!isRefusal(error)) throw error;
      if (part.length <= 1 || Date.now() > deadline) return error;
      const first = await isolate(part.slice(0, part.length >> 1), false);
      const second = await isolate(part.slice(part.length >> 1), closes && !first);
      return first ?? second;
    }
  };
  const refusal = await isolate(steps, true);
  if (refusal) throw refusal;
  await settleRun(store, chunk.runId);
}

import { SluiceError } from '../../shared/errors.ts';
import { runSource } from '../../shared/pipeline/run-source.ts';
import type { FetchEvent, FetchServices } from '../../shared/services.ts';

export async function handleFetch(services: FetchServices, event: FetchEvent): Promise<void> {
  if ('previewId' in event) return (await import('../../shared/pipeline/dry-run.ts')).performDryRun(services, event);
  // People also invoke this by hand from the console.
  if (typeof event.sourceId !== 'string')
    throw new SluiceError('INVALID_CONFIG', 'The event names no source', 'Send {"sourceId": "…"}.');
  return runSource(services, { ...event, trigger: event.trigger ?? 'manual' });
}

import { failureOf } from '../../shared/base/errors.ts';
import type { FetchEvent, FetchServices } from '../../shared/model/services.ts';
import { runSource } from '../../shared/pipeline/fetch/run-source.ts';
import { FUNCTION_MESSAGES } from '../messages.ts';

export async function handleFetch(services: FetchServices, event: FetchEvent): Promise<void> {
  if ('previewId' in event && services.relay?.isSmall) return services.relay.passOn(event);
  if ('previewId' in event)
    return (await import('../../shared/pipeline/fetch/dry-run.ts')).performDryRun(services, event);
  // People also invoke this by hand from the console.
  if (typeof event.sourceId !== 'string') throw failureOf(FUNCTION_MESSAGES.event_without_source);
  return runSource(services, { ...event, trigger: event.trigger ?? 'manual' });
}

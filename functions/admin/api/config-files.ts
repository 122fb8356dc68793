import * as z from 'zod';
import type { ConfigFile } from '../../../shared/operations/check-files.ts';
import { writeSourcesFile } from '../../../shared/operations/sources/file.ts';
import { listSources } from '../../../shared/operations/sources/registry.ts';
import { route } from './route.ts';

const fileText = z.string().optional().describe("The file's text");

function named(name: string, text: string | undefined): ConfigFile | undefined {
  return text === undefined ? undefined : { name, text };
}

export const configFileRoutes = [
  route('GET /sources.yaml', {
    summary: 'Every source, as sources.yaml takes it',
    produces: 'application/yaml',
    handle: async ({ services }) => writeSourcesFile(await listSources(services.store)),
  }),
  route('POST /check', {
    summary: 'Validate a sources.yaml and a destinations.yaml. Saves nothing',
    body: z.strictObject({ sources: fileText, destinations: fileText }),
    handle: async ({ body }) => ({
      items: (await import('../../../shared/operations/check-files.ts')).checkFiles({
        sources: named('sources.yaml', body.sources),
        destinations: named('destinations.yaml', body.destinations),
      }),
    }),
  }),
];

import * as z from 'zod';
import { VERSION } from '../../../shared/base/version.ts';
import { sourceSchema } from '../../../shared/operations/sources/schema.ts';
import type { Route } from './route.ts';

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

function json(schema: object): object {
  return { content: { 'application/json': { schema } } };
}

function operation({ endpoint, summary, query, body, status, produces }: Route): object {
  const { properties = {}, required = [] } = query ? jsonSchema(query) : {};
  const parameters = [
    ...(endpoint.includes(':id') ? [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }] : []),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
  ];
  const answer = produces ? { content: { [produces]: { schema: { type: 'string' } } } } : json({ type: 'object' });
  return {
    summary,
    parameters,
    ...(body && { requestBody: { required: true, ...json(jsonSchema(body)) } }),
    responses: {
      [status ?? 200]: { description: summary, ...answer },
      default: { description: 'A failure', ...json({ $ref: '#/components/schemas/Failure' }) },
    },
  };
}

export function describeApi(routes: Route[]): object {
  const paths: Record<string, object> = {};
  for (const route of routes) {
    const [method = '', path = ''] = route.endpoint.replace(' ', ' /api').replace(':id', '{id}').split(' ');
    paths[path] = { ...paths[path], [method.toLowerCase()]: operation(route) };
  }
  const failure = z.object({ error: z.object({ code: z.string(), message: z.string(), remedy: z.string() }) });
  return {
    openapi: '3.1.0',
    info: { title: 'Sluice admin API', version: VERSION },
    security: [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      schemas: { Source: jsonSchema(sourceSchema), Failure: jsonSchema(failure) },
    },
  };
}

import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { ZodType } from 'zod';
import { type ErrorCode, failure, problemOf } from '../../../shared/base/errors.ts';
import { MEGABYTE, SECOND } from '../../../shared/base/limits.ts';
import { unique } from '../../../shared/base/lists.ts';
import type { Telemetry } from '../../../shared/base/telemetry.ts';
import type { AdminServices } from '../../../shared/model/services.ts';
import { until } from '../../../shared/store/transaction.ts';
import { browseRoutes } from './browse.ts';
import { changeRoutes } from './changes.ts';
import { configFileRoutes } from './config-files.ts';
import { destinationRoutes } from './destinations.ts';
import { entryRoutes } from './entry.ts';
import { exportRoutes } from './export.ts';
import { type Accepted, jobRoutes, type Postponed } from './jobs.ts';
import { tidyRoutes } from './names.ts';
import { newsRoutes } from './news.ts';
import { describeApi } from './openapi.ts';
import { opmlRoutes } from './opml.ts';
import { previewRoutes } from './previews.ts';
import { reviewRoutes } from './reviews.ts';
import type { Route } from './route.ts';
import { runRoutes } from './runs.ts';
import { searchRoutes } from './search.ts';
import { sourceRoutes } from './sources.ts';
import { waitingRoutes } from './waiting.ts';

export const ROUTES = [
  ...reviewRoutes,
  ...opmlRoutes,
  ...configFileRoutes,
  ...sourceRoutes,
  ...runRoutes,
  ...previewRoutes,
  ...changeRoutes,
  ...destinationRoutes,
  ...entryRoutes,
  ...tidyRoutes,
  ...waitingRoutes,
  ...searchRoutes,
  ...exportRoutes,
  ...browseRoutes,
  ...newsRoutes,
  ...jobRoutes,
];

/** AWS ends a request at 29 s. A transaction that went on past that could commit, and yet be answered as a failure. */
const TIME_TO_COMMIT = 22 * SECOND;

const STATUS: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  UNAUTHORIZED: 401,
  NOT_FOUND: 404,
  CONFLICT: 409,
  BUSY: 409,
  CURSOR_EXPIRED: 410,
  TOO_LARGE: 413,
  INTERNAL_ERROR: 500,
  DATABASE_ERROR: 503,
  NEWER_FORMAT: 503,
};

export interface ApiOptions {
  /** Called only once the caller is known, so that a stranger's request never reaches the database. */
  services(): Promise<AdminServices>;
  telemetry: Telemetry;
  /** The caller's name, or undefined without a valid token. */
  authenticate(context: Context): string | undefined;
}

/** Every value that reaches a query has passed a schema of scalars, so none can be an operator. */
function validate(schema: ZodType | undefined, value: unknown): unknown {
  const result = schema?.safeParse(value);
  if (!result || result.success) return result?.data;
  const faults = result.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  const fields = unique(
    result.error.issues.map(({ path }) => String(path.findLast((key) => typeof key === 'string') ?? 'it')),
  );
  throw failure('bad_request', { faults: faults.join('; '), setting: fields });
}

async function readBody(context: Context): Promise<unknown> {
  try {
    return JSON.parse((await context.req.text()) || '{}');
  } catch {
    throw failure('body_not_json');
  }
}

function readQuery(context: Context): object {
  return Object.fromEntries(
    Object.entries(context.req.queries()).map(([key, values]) => [key, values.length > 1 ? values : values[0]]),
  );
}

export function createApi({ services, telemetry, authenticate }: ApiOptions): Hono<{ Variables: { user: string } }> {
  const api = new Hono<{ Variables: { user: string } }>();
  api.use(async (context, next) => {
    context.header('cache-control', 'no-store');
    const user = authenticate(context);
    if (!user) throw failure('not_signed_in');
    context.set('user', user);
    await next();
  });
  api.use(
    bodyLimit({
      maxSize: MEGABYTE,
      onError: () => Promise.reject(failure('request_too_large')),
    }),
  );

  api.get('/openapi.json', (context) => context.json(describeApi(ROUTES)));
  const routes: Route[] = ROUTES;
  for (const route of routes) {
    const [method = '', path = ''] = route.endpoint.split(' ');
    api.on(method, path, async (context) => {
      const query = validate(route.query, readQuery(context));
      const body = route.body && validate(route.body, await readBody(context));
      const deadline = Date.now() + TIME_TO_COMMIT;
      const given = await services();
      const answer = await route.handle({
        services: { ...given, store: until(given.store, deadline) },
        user: context.get('user'),
        id: context.req.param('id') ?? '',
        query,
        body,
      });
      if (answer instanceof Response) return context.newResponse(answer.body, answer);
      if (route.produces)
        return context.body(String(answer), 200, { 'content-type': `${route.produces}; charset=utf-8` });
      const { job, pending_job } = (answer ?? {}) as Partial<Accepted & Postponed>;
      return context.json(answer as object, method !== 'GET' && (job ?? pending_job) ? 202 : (route.status ?? 200));
    });
  }
  api.all('*', () => Promise.reject(failure('no_such_route')));

  api.onError((error, context) => {
    const problem = problemOf(error);
    const status = STATUS[problem.code] ?? 400;
    if (status === 401) context.header('www-authenticate', 'Bearer');
    if (status >= 500)
      telemetry.error('request failed', { path: context.req.path, code: problem.code, cause: problem.message });
    return context.json({ error: problem }, status);
  });
  return api;
}

import type * as z from 'zod';
import type { Problem } from '../../shared/base/errors.ts';
import type { Notice } from '../../shared/base/notices.ts';
import type { ROUTES } from './api/index.ts';
import type { Accepted, Postponed } from './api/jobs.ts';
import type { Route } from './api/route.ts';
import type { PageConfig } from './handler.ts';

/** A type as it arrives in JSON, where dates are text. */
type Wire<T> = T extends Date
  ? string
  : T extends Notice
    ? T
    : T extends (infer Item)[]
      ? Wire<Item>[]
      : T extends object
        ? { [Key in keyof T]: Wire<T[Key]> }
        : T;

/** A request's query or body. It may be left out if nothing in it is required. */
type Part<Name extends string, Schema> = [Schema] extends [never]
  ? unknown
  : Record<never, never> extends z.input<Schema>
    ? { [Key in Name]?: z.input<Schema> }
    : { [Key in Name]: z.input<Schema> };

type Endpoint<Declared> =
  Declared extends Route<infer To, infer Query, infer Body, infer Answer>
    ? {
        input: (To extends `${string}:id${string}` ? { id: string } : unknown) &
          Part<'query', Query> &
          Part<'body', Body>;
        /** A file has no type. A postponed request is asked again until it has its answer. */
        answer: Answer extends string | Response ? unknown : Wire<Exclude<Answer, Postponed>>;
      }
    : never;

/** All that the page knows of the server. It follows from the routes, so the type checker holds the page to them. */
export interface Api {
  /** By method and path, such as `GET /runs/:id`. */
  routes: { [One in (typeof ROUTES)[number] as One['endpoint']]: Endpoint<One> };
  accepted: Partial<Accepted & Postponed>;
  failure: { error: Problem };
  config: PageConfig;
}

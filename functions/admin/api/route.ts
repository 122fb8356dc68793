import * as z from 'zod';
import type { AdminServices } from '../../../shared/model/services.ts';
import { UPLOAD_KEY } from '../../../shared/model/uploads.ts';

export interface Call<Query, Body> {
  services: AdminServices;
  user: string;
  /** The `:id` in the path. */
  id: string;
  query: Query;
  body: Body;
}

/** A method and a path, such as `GET /runs/:id`. */
type Endpoint = `${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`;

/** Each route is declared once, for the server, the OpenAPI description and the page's types. */
export interface Route<
  To extends Endpoint = Endpoint,
  Query extends z.ZodType = z.ZodType,
  Body extends z.ZodType = z.ZodType,
  Answer = unknown,
> {
  endpoint: To;
  summary: string;
  query?: Query;
  body?: Body;
  status?: 201 | 202;
  /** Answers with this type of text in place of JSON. */
  produces?: 'text/csv' | 'text/x-opml' | 'application/yaml';
  handle(call: Call<z.output<Query>, z.output<Body>>): Promise<Answer>;
}

/** Do not annotate a list of these as `Route[]`, which would hide each route's own types from the page. */
export function route<To extends Endpoint, Answer, Query extends z.ZodType = never, Body extends z.ZodType = never>(
  endpoint: To,
  definition: Omit<Route<To, Query, Body, Answer>, 'endpoint'>,
): Route<To, Query, Body, Answer> {
  return { endpoint, ...definition };
}

export interface Page<Item> {
  items: Item[];
  /** Pass it as `cursor` for the next page. */
  next: string | null;
}

export const shortText = z.string().max(200);

export const instant = z.union([z.iso.date(), z.iso.datetime({ offset: true })]).pipe(z.coerce.date());

export const pageSize = z.coerce.number().int().min(1).max(200).default(50);

export const paging = { limit: pageSize, cursor: z.coerce.number().int().min(0).default(0) };

/** The cursor of the page that begins at this position, if the list is that long. */
export function cursorAt(position: number, total: number): string | null {
  return position < total ? String(position) : null;
}

interface Skippable<Row> {
  skip(count: number): this;
  limit(count: number): this;
  maxTimeMS(time: number): this;
  toArray(): Promise<Row[]>;
}

export async function pageOf<Row>(
  rows: Skippable<Row>,
  { limit, cursor }: { limit: number; cursor: number },
): Promise<Page<Row>> {
  const items = await rows
    .skip(cursor)
    .limit(limit + 1)
    .maxTimeMS(20_000)
    .toArray();
  return { items: items.slice(0, limit), next: cursorAt(cursor + limit, cursor + items.length) };
}

export type WithId<Row> = Omit<Row, '_id'> & { id: string };

export function withId<Row extends { _id?: unknown }>({ _id, ...row }: Row): WithId<Row> {
  return { id: String(_id), ...row };
}

export const uploadKey = z.string().regex(UPLOAD_KEY).optional();

/** `parseSource` checks it, since that also names the nearest key to a misspelt one. */
export const sourceDefinition = z.record(z.string(), z.unknown()).meta({ $ref: '#/components/schemas/Source' });

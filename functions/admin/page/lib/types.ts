import type { Api } from '../../contract.ts';

/** A method and a path, such as `GET /runs/:id`. */
export type Endpoint = keyof Api['routes'];
/** Its `id`, `query` and `body`. For a choice of endpoints, what suits them all. */
export type InputOf<To extends Endpoint> = (
  To extends Endpoint
    ? (input: Api['routes'][To]['input']) => void
    : never
) extends (input: infer All) => void
  ? All
  : never;
export type QueryOf<To extends Endpoint> = InputOf<To> extends { query?: infer Query } ? Query : never;
export type BodyOf<To extends Endpoint> = InputOf<To> extends { body?: infer Body } ? Body : never;
export type AnswerOf<To extends Endpoint> = Api['routes'][To]['answer'];
export type ItemOf<To extends Endpoint> = AnswerOf<To> extends { items: (infer Item)[] } ? Item : never;

/** Those that answer page by page. */
export type ListEndpoint = { [To in Endpoint]: AnswerOf<To> extends { next: string | null } ? To : never }[Endpoint];
export type PageOf<To extends ListEndpoint> = AnswerOf<To> & { items: ItemOf<To>[]; next: string | null };

export type Accepted = Api['accepted'];
export type Failure = Api['failure'];
export type ServerConfig = Api['config'];
export type Login = NonNullable<ServerConfig['login']>;
export type TargetAbilities = ServerConfig['targets'][string];

export type ReviewDetail = AnswerOf<'GET /reviews/:id'>;
export type ReviewCount = ItemOf<'GET /reviews/counts'>;
export type Decision = BodyOf<'POST /reviews/:id/resolve'>['decision'];

export type EntityKind = ServerConfig['entityKinds'][number];
export type NameKind = NonNullable<QueryOf<'GET /names'>['kind']>;
export type Usage = NonNullable<ReviewDetail['usage'][string]>;
export type Tidied = AnswerOf<'POST /names/merge'>;
export type OfferDetail = AnswerOf<'GET /offers/:id'>;
export type PastPrice = OfferDetail['history'][number];

export type DestinationInfo = ItemOf<'GET /destinations'>;
export type RemovedSource = ItemOf<'GET /removed-sources'>;
export type DryRun = NonNullable<AnswerOf<'GET /previews/:id'>['result']>;
export type FoundTable = DryRun['tables'][number];
export type Grid = DryRun['grids'][number];

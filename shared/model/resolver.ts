import type { Decision, Duplicate, ReviewRow } from './rows/review.ts';
import type { DecisionServices } from './services.ts';
import type { Store, Tx } from './store.ts';

export type Applied = Partial<Pick<ReviewRow, 'model_pk' | 'effect'>>;

/** The rows that wait on a review, or that its decision would remove: how many, and the first few. */
export interface Dependents {
  count: number;
  rows: Record<string, unknown>[];
  columns: string[];
}

/** What rests on a candidate, by which a person can tell it from its namesake. The lists are samples. */
export interface Usage {
  offers: number;
  releases: string[];
  sellers: string[];
  artist: string | null;
  barcodes: string[];
  slug: string;
}

/** One `conflict_type`: what a person may decide, and the code that carries it out. With no decisions, it is never pending. */
export interface Conflict {
  decisions: Decision[];
  load(): Promise<{ resolver: Resolver }>;
}

/** What the decisions on one kind of conflict do. */
export interface Resolver {
  /** In the transaction that closes the review. `into` is given for a merge. */
  apply(tx: Tx, review: ReviewRow, decision: Decision, into: Duplicate | undefined): Promise<Applied>;
  /** In the transaction that reopens it. */
  revert?(tx: Tx, review: ReviewRow): Promise<void>;
  /**
   * The rest, which may be too much for one transaction. It goes by the review as it now stands, so it can
   * be repeated after a crash. Returns false if the deadline came first.
   */
  finish?(services: DecisionServices, review: ReviewRow, deadline: number): Promise<boolean>;
  dependents?(store: Store, review: ReviewRow, limit: number, skip?: number): Promise<Dependents>;
  describeCandidate?(store: Store, id: string): Promise<Usage | undefined>;
  /** Whether the decision has set off work whose outcome is not known yet. */
  isAtWork?(store: Store, review: ReviewRow): Promise<boolean>;
}

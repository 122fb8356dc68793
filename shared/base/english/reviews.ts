import type { ErrorCode } from '../errors.ts';

/** Why a decision or its undo is refused, whatever the review is about. */
export const REVIEW_FAILURES = {
  already_decided: [
    'CONFLICT',
    '"{subject}" was already {outcome}, by {by}',
    'Undo that decision first if it is wrong.',
  ],
  decided_since: ['CONFLICT', '"{subject}" has since been {outcome}, by {by}', 'Look at it again before undoing.'],
  no_decision: ['CONFLICT', 'No decision by a person stands on "{subject}"', 'There is nothing to undo.'],
  no_candidates: ['CONFLICT', 'Nothing like "{subject}" is stored any more', 'Create it, or skip it.'],
  candidate_gone: ['CONFLICT', '"{name}" no longer exists', 'Choose another candidate, or create a new one.'],
  candidate_not_named: [
    'INVALID_CONFIG',
    '"{subject}" has several candidates to merge into',
    'Name one: {candidates}.',
  ],
  not_a_candidate: [
    'INVALID_CONFIG',
    'That is not among the candidates that "{subject}" has now',
    'Name one: {candidates}.',
  ],
  no_payload: ['CONFLICT', 'This review has no payload that can be processed', 'Reject it, and run the source again.'],
  retry_is_final: ['CONFLICT', 'A retry cannot be undone', 'It only sent the same data again.'],
  nothing_held: [
    'CONFLICT',
    'These rows have since come back, or a later review asks about them',
    'There is nothing left to decide here.',
  ],
  transaction_too_long: [
    'DATABASE_ERROR',
    'The database was too slow to make this change in one transaction',
    'Nothing is lost. Try again when it is less busy, or move to a larger cluster.',
  ],
  no_time_left: ['TIMEOUT', 'There was no time left for one of them', 'Send it again.'],
  no_such_review: ['NOT_FOUND', 'There is no such review', 'Look "{id}" up in the list of reviews.'],
} as const satisfies Record<string, [ErrorCode, string, string]>;

/** For each action in a review's history. */
export const OUTCOMES = {
  was_create_new: 'created',
  was_merge: 'merged',
  was_skip: 'skipped',
  was_retry: 'retried',
  was_approve: 'approved',
  was_reject: 'rejected',
  was_undo: 'undone',
  was_superseded: 'closed',
  was_reopened: 'reopened',
} as const;

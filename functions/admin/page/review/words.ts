import { type Phrase, t } from '../i18n/index.ts';
import { placeText } from '../i18n/notices.ts';
import type { Decision, ReviewDetail } from '../lib/types.ts';

const AFTER_DECISION: Record<Decision, string> = {
  create_new: 'created',
  merge: 'merged',
  skip: 'skipped',
  retry: 'retried',
  approve: 'approved',
  reject: 'rejected',
};
const AFTER_MANUAL: Record<string, string> = {
  manual_merge: 'merged',
  manual_split: 'parted',
  manual_apart: 'kept_apart',
  manual_removal: 'deleted',
};
/** What each kind of job was doing when it failed. */
const WORK_OF_JOB: Record<string, Phrase> = {
  relink: 'Updating offers after a change to names',
  names: 'Merging, splitting or removing a name',
  decision: 'Carrying out a decision',
  verdicts: 'Deciding several reviews',
  undo: 'Undoing an import',
  edit: 'Updating rows after a change to their source',
  removal: 'Removing a source',
  redaction: 'Taking secrets out of stored rows',
};

type Asked = Pick<ReviewDetail, 'conflict_type' | 'incoming_data'>;
type Decided = Asked & Pick<ReviewDetail, 'status' | 'admin_decision' | 'dormant'>;

/** For a review about two stored releases that share a barcode: the newer one's id. No row is created or skipped there. */
export function storedSubjectOf({ conflict_type, incoming_data: { id } }: Asked): string | undefined {
  return conflict_type === 'similar_name' && typeof id === 'string' ? id : undefined;
}

/** For the decisions that their usual labels would misname. */
export function decisionTitles(review: Asked): Partial<Record<Decision, string>> {
  if (review.conflict_type === 'held_feed')
    return { approve: t('Publish the smaller feed'), reject: t('Keep the last good feed') };
  return storedSubjectOf(review) ? { create_new: t('They are different') } : {};
}

/** The label for an event in a review's history. */
export function eventName(action: string, review?: Asked): string {
  if (action === 'undo') return 'undone';
  if (review && storedSubjectOf(review) && (action === 'create_new' || action === 'skip')) return 'kept_apart';
  return AFTER_MANUAL[review?.conflict_type ?? ''] ?? AFTER_DECISION[action as Decision] ?? action;
}

/** The label for what became of a review. Its status says less: a created name and a retried row are both `approved`. */
export function outcomeName(review: Decided): string {
  const { status, admin_decision, dormant } = review;
  if (status === 'pending') return status;
  if (dormant) return 'dormant';
  return admin_decision ? eventName(admin_decision, review) : status === 'rejected' ? 'undone' : 'superseded';
}

type About = Pick<ReviewDetail, 'subject' | 'model_type' | 'conflict_type' | 'source_id' | 'incoming_data'>;

/** A review stores its subject in English. Unless that is a name or a title, it is worded again from what the review holds. */
export function subjectText(review: About, sourceName: (id: string) => string): string {
  const { subject, conflict_type, model_type, source_id, incoming_data: data } = review;
  const work = model_type === 'job' && WORK_OF_JOB[String(data.kind)];
  if (work) return t(work);
  if (conflict_type === 'not_delivered') {
    const destination = String(data.destination);
    if (data.stopped_at) return t('{0} has stopped', destination);
    return t('{0} refused {1}', destination, subject.replace(`${destination} refused `, ''));
  }
  if (conflict_type === 'held_feed') return t('The feed {0} would lose most of its items', String(data.destination));
  if (!source_id)
    return conflict_type === 'failure' && model_type === 'chunk' ? t('A message could not be read') : subject;
  const source = sourceName(source_id);
  if (conflict_type === 'failure' && model_type === 'source') return t('{0} could not be read', source);
  if (conflict_type === 'failure' && model_type === 'chunk') return t('Records from {0} could not be written', source);
  if (conflict_type === 'suspicious_run') return t('A run of {0} is held', source);
  if (conflict_type === 'mass_delete')
    return t('{0} of {1} rows left {2}', Number(data.missing), Number(data.stored), source);
  return conflict_type === 'invalid_record' ? `${source}: ${placeText(subject)}` : subject;
}

/** A decision that sends rows is taken back by undoing their run, if at all. */
export function isFinal(conflictType: string | undefined, decision: Decision): boolean {
  return (
    decision === 'retry' || (['suspicious_run', 'held_feed'].includes(conflictType ?? '') && decision === 'approve')
  );
}

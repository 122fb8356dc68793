import { label, t } from '../i18n/index.ts';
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
  manual_removal: 'deleted',
};

type Decided = Pick<ReviewDetail, 'status' | 'conflict_type' | 'admin_decision'>;

/** The label for an event in a review's history. */
export function eventName(action: string, conflict_type = ''): string {
  if (action === 'undo') return 'undone';
  return AFTER_MANUAL[conflict_type] ?? AFTER_DECISION[action as Decision] ?? action;
}

/** The label for what became of a review. Its status says less: a created name and a retried row are both `approved`. */
export function outcomeName({ status, conflict_type, admin_decision }: Decided): string {
  if (status === 'pending') return status;
  return admin_decision ? eventName(admin_decision, conflict_type) : status === 'rejected' ? 'undone' : 'superseded';
}

/** A bad row is known by its place, which means nothing without its source. */
export function subjectText(
  {
    subject,
    conflict_type,
    model_type,
    source_id,
  }: { subject: string; model_type: string; conflict_type: string; source_id: string | null },
  sourceName: (id: string) => string,
): string {
  if (model_type === 'job') return label('job');
  if (conflict_type === 'suspicious_run' && source_id) return t('A run of {0} is held', sourceName(source_id));
  return conflict_type === 'invalid_record' && source_id ? `${sourceName(source_id)}: ${placeText(subject)}` : subject;
}

/** A decision that sends rows is taken back by undoing their run, if at all. */
export function isFinal(conflictType: string | undefined, decision: Decision): boolean {
  return decision === 'retry' || (conflictType === 'suspicious_run' && decision === 'approve');
}

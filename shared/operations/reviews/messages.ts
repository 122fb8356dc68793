import type { Messages } from '../../base/notices.ts';

/** Decisions and their undoing, whatever the review is about. */
export const REVIEWS_MESSAGES = {
  already_decided: {
    code: 'CONFLICT',
    en: ['"{subject}" was already {outcome}, by {by}', 'Undo that decision first if it is wrong.'],
    ru: ['«{subject}»: уже {outcome} ({by})', 'Если это решение неверно, сначала отмените его.'],
  },
  decided_since: {
    code: 'CONFLICT',
    en: ['"{subject}" has since been {outcome}, by {by}', 'Look at it again before undoing.'],
    ru: ['«{subject}»: с тех пор {outcome} ({by})', 'Посмотрите ещё раз, прежде чем отменять.'],
  },
  no_decision: {
    code: 'CONFLICT',
    en: ['No decision by a person stands on "{subject}"', 'There is nothing to undo.'],
    ru: ['По «{subject}» нет решения, которое принял человек', 'Отменять нечего.'],
  },
  no_candidates: {
    code: 'CONFLICT',
    en: ['Nothing like "{subject}" is stored any more', 'Create it, or skip it.'],
    ru: ['Ничего похожего на «{subject}» больше нет', 'Создайте запись или пропустите.'],
  },
  candidate_gone: {
    code: 'CONFLICT',
    en: ['"{name}" no longer exists', 'Choose another candidate, or create a new one.'],
    ru: ['Записи «{name}» больше нет', 'Выберите другую или создайте новую.'],
  },
  candidate_not_named: {
    code: 'INVALID_CONFIG',
    en: ['"{subject}" has several candidates to merge into', 'Name one: {candidates}.'],
    ru: ['На «{subject}» похожи несколько записей', 'Откройте этот случай отдельно и выберите одну.'],
    page: 'Open it alone, and choose one.',
  },
  not_a_candidate: {
    code: 'INVALID_CONFIG',
    en: ['That is not among the candidates that "{subject}" has now', 'Name one: {candidates}.'],
    ru: ['Этой записи больше нет среди похожих на «{subject}»', 'Посмотрите ещё раз.'],
    page: 'Look at it again.',
  },
  no_payload: {
    code: 'CONFLICT',
    en: ['This review has no payload that can be processed', 'Reject it, and run the source again.'],
    ru: ['Здесь нет данных, которые можно обработать', 'Отклоните и запустите источник снова.'],
  },
  retry_is_final: {
    code: 'CONFLICT',
    en: ['A retry cannot be undone', 'It only sent the same data again.'],
    ru: ['Повтор нельзя отменить', 'Он лишь отправил те же данные ещё раз.'],
  },
  nothing_held: {
    code: 'CONFLICT',
    en: ['These rows have since come back, or a later review asks about them', 'There is nothing left to decide here.'],
    ru: ['Эти строки с тех пор вернулись, или о них спрашивает более поздний случай', 'Решать здесь больше нечего.'],
  },
  no_such_review: {
    code: 'NOT_FOUND',
    en: ['There is no such review', 'Look "{id}" up in the list of reviews.'],
    ru: ['Такого случая нет', 'Возможно, этого решения больше ничто не ждёт.'],
    page: 'It may have closed by itself.',
  },
  hold_is_over: {
    code: 'CONFLICT',
    en: ['A later run has taken the place of this one', 'There is nothing left to decide here.'],
    ru: ['Место этого запуска занял более поздний', 'Решать здесь больше нечего.'],
  },
  approval_was_written: {
    code: 'CONFLICT',
    en: ['The approved run has been written', 'To take it back, undo the run {run}.'],
    ru: ['Одобренный запуск уже записан', 'Чтобы вернуть всё назад, отмените запуск {run}.'],
  },
  not_a_decision: {
    code: 'INVALID_CONFIG',
    en: ['"{decision}" is not a decision for {conflict}', 'Choose {allowed}.'],
    ru: ['Решение «{decision}» не подходит для {conflict}', 'Выберите одно из: {allowed}.'],
  },

  was_create_new: { en: 'created', ru: 'создано' },
  was_merge: { en: 'merged', ru: 'объединено' },
  was_skip: { en: 'skipped', ru: 'пропущено' },
  was_retry: { en: 'retried', ru: 'отправлено снова' },
  was_approve: { en: 'approved', ru: 'одобрено' },
  was_reject: { en: 'rejected', ru: 'отклонено' },
  was_undo: { en: 'undone', ru: 'отменено' },
  was_superseded: { en: 'closed', ru: 'закрыто' },
  was_reopened: { en: 'reopened', ru: 'открыто снова' },
} as const satisfies Messages;

import type { REVIEW_FAILURES } from '../../../../shared/base/english/reviews.ts';

export const REVIEW_REMEDIES = {
  candidate_not_named: 'Open it alone, and choose one.',
  not_a_candidate: 'Look at it again.',
  no_such_review: 'It may have closed by itself.',
};

export const RUSSIAN_REVIEW_FAILURES: Record<keyof typeof REVIEW_FAILURES, [string, string]> = {
  already_decided: ['«{subject}»: уже {outcome} ({by})', 'Если это решение неверно, сначала отмените его.'],
  decided_since: ['«{subject}»: с тех пор {outcome} ({by})', 'Посмотрите ещё раз, прежде чем отменять.'],
  no_decision: ['По «{subject}» нет решения, которое принял человек', 'Отменять нечего.'],
  no_candidates: ['Ничего похожего на «{subject}» больше нет', 'Создайте запись или пропустите.'],
  candidate_gone: ['Записи «{name}» больше нет', 'Выберите другую или создайте новую.'],
  candidate_not_named: ['На «{subject}» похожи несколько записей', 'Откройте этот случай отдельно и выберите одну.'],
  not_a_candidate: ['Этой записи больше нет среди похожих на «{subject}»', 'Посмотрите ещё раз.'],
  no_payload: ['Здесь нет данных, которые можно обработать', 'Отклоните и запустите источник снова.'],
  retry_is_final: ['Повтор нельзя отменить', 'Он лишь отправил те же данные ещё раз.'],
  nothing_held: [
    'Эти строки с тех пор вернулись, или о них спрашивает более поздний случай',
    'Решать здесь больше нечего.',
  ],
  transaction_too_long: [
    'База данных не успела выполнить это изменение за одну транзакцию',
    'Ничего не потеряно. Повторите, когда она будет свободнее, или перейдите на более мощный кластер.',
  ],
  no_time_left: ['На один из случаев не хватило времени', 'Отправьте его ещё раз.'],
  no_such_review: ['Такого случая нет', 'Возможно, этого решения больше ничто не ждёт.'],
};

export const RUSSIAN_OUTCOMES = {
  was_create_new: 'создано',
  was_merge: 'объединено',
  was_skip: 'пропущено',
  was_retry: 'отправлено снова',
  was_approve: 'одобрено',
  was_reject: 'отклонено',
  was_undo: 'отменено',
  was_superseded: 'закрыто',
  was_reopened: 'открыто снова',
};

import type { Messages } from '../../base/notices.ts';

/** Taking a run back. */
export const CHANGES_MESSAGES = {
  no_such_run: {
    code: 'NOT_FOUND',
    en: ['There is no run "{id}"', 'It has not started yet, or is over {days} days old.'],
    ru: ['Такого запуска нет', 'Он ещё не начался или был больше {days} дней назад.'],
  },
  run_not_over: {
    code: 'BUSY',
    en: ['The source is still being imported', 'Wait for it to finish.'],
    ru: ['Импорт этого источника ещё идёт', 'Дождитесь его окончания.'],
  },
  undone_already: {
    code: 'CONFLICT',
    en: ['The run has been taken back already', 'Import the file again to redo it.'],
    ru: ['Этот импорт уже отменён', 'Чтобы вернуть его, загрузите файл снова.'],
  },
  nothing_to_undo: {
    code: 'CONFLICT',
    en: ['No change made by this run is on record', 'There is nothing to take back.'],
    ru: ['За этим запуском не записано изменений', 'Отменять нечего.'],
  },
  later_run_stands: {
    code: 'CONFLICT',
    en: ['A later run of this source has changed rows', 'Undo run {run} first.'],
    ru: ['После этого импорта был другой, изменивший строки', 'Чтобы отменить этот, сначала отмените тот.'],
    page: 'To undo this one, undo that one first.',
  },
  run_without_source: {
    code: 'NOT_FOUND',
    en: ['The source of this run has been removed', 'Its runs can no longer be undone.'],
    ru: ['Источник этого импорта удалён', 'Его импорты больше нельзя отменить.'],
  },
} as const satisfies Messages;

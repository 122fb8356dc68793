import type { Messages } from '../../base/notices.ts';

/** A run of a source. */
export const FETCH_MESSAGES = {
  unknown_file_type: {
    code: 'NOT_A_FEED',
    en: ['It is not clear what kind of file "{name}" is', 'Give its "type" in place of its name.'],
    ru: ['Непонятно, что за файл «{name}»', 'Выберите другой файл или заполните поле «Тип файла».'],
    page: 'Choose another file, or say what this one is under “File type”.',
  },
  fetch_too_long: {
    code: 'TIMEOUT',
    en: ['The fetch ran out of time again and again', 'Run it again: it carries on from there.'],
    ru: ['Чтению раз за разом не хватало времени', 'Запустите его ещё раз: оно продолжится с того же места.'],
  },
  too_many_records: {
    code: 'TOO_LARGE',
    en: ['The source has more than {most} records', 'Split it into several sources, or filter it.'],
    ru: ['В источнике больше {most} записей', 'Разделите его на несколько источников или задайте фильтр.'],
  },
  no_ids: {
    code: 'INVALID_CONFIG',
    en: ['No record has a value for {field} ({setting})', 'The first record has {fields}.'],
    ru: ['Ни в одной записи нет значения {field} ({setting})', 'В первой записи есть {fields}.'],
  },
  source_busy: {
    code: 'BUSY',
    en: ['Another run has source "{id}"', 'Wait for it to finish.'],
    ru: ['Источник «{id}» занят другим запуском', 'Дождитесь его окончания.'],
  },
  source_removed: {
    code: 'NOT_FOUND',
    en: ['Source "{id}" was removed during the run', 'Add it again.'],
    ru: ['Источник «{id}» удалили во время запуска', 'Добавьте его снова.'],
  },
  fetch_died: {
    code: 'INTERNAL_ERROR',
    en: [
      'The fetch stopped without a word: it ran out of time or memory, was killed, or lost the database',
      'Look at the fetch logs for this run, then retry.',
    ],
    ru: [
      'Чтение оборвалось: не хватило времени или памяти, программу остановили или пропала связь с базой',
      'Запустите ещё раз. Если повторится, сообщите администратору.',
    ],
  },
  fetch_overdue: {
    code: 'TIMEOUT',
    en: ['The fetch was stopped after 15 minutes', 'Run it again: it carries on from there.'],
    ru: ['Чтение остановлено через 15 минут', 'Запустите ещё раз: оно продолжится с того же места.'],
  },
  fetch_out_of_memory: {
    code: 'TOO_LARGE',
    en: ['The fetch ran out of memory', 'Split the file, or report it.'],
    ru: ['Для чтения не хватило памяти', 'Разделите файл или сообщите администратору.'],
  },
  fetch_stopped: {
    code: 'INTERNAL_ERROR',
    en: ['The fetch was stopped ({detail})', 'Run it again.'],
    ru: ['Чтение было прервано ({detail})', 'Запустите ещё раз.'],
  },

  filtered_out: { en: 'filtered out: {title}', ru: 'отсеяно фильтром: {title}' },
  more_filtered_out: { en: '{count} more are filtered out', ru: 'отсеяно ещё: {count}' },
  filter_follows_sale: {
    en: 'a sale starts or ends at {time}, and the filters will then choose other records; import the file again after that',
    ru: '{time} начнётся или закончится скидка, и фильтры выберут другие записи; после этого загрузите файл снова',
  },
  unknown_filter_field: {
    en: 'no record has the field that a filter names: {fields}',
    ru: 'ни у одной записи нет поля, названного в фильтре: {fields}',
  },
  no_prices: { en: 'no row has a price', ru: 'ни у одной строки нет цены' },
  nothing_to_store: {
    en: 'there is no row that can be stored',
    ru: 'здесь нет ни одной строки, которую можно сохранить',
  },
  would_be_rejected: { en: 'would be rejected. {reason}', ru: 'будет отклонена. {reason}' },
  stopped_at_records: {
    en: 'stopped at maxDocuments ({most}), with more to read',
    ru: 'достигнут заданный предел числа записей ({most}), но есть ещё',
    page: 'stopped at its limit of {most} records, with more to read',
  },
  field_unmatched: {
    en: 'No record has a value for {field} ({setting})',
    ru: 'Ни в одной записи нет значения {field} ({setting})',
  },
  repeats: {
    en: 'stored once, being repeats of an earlier record: {place}',
    ru: 'повторы более ранней записи, сохранены один раз: {place}',
  },
  changes_pile_up: {
    en: 'records have no id, so each change to one is stored beside the old version; set idField, or pruneDeleted to true',
    ru: 'у записей нет идентификатора, поэтому каждое изменение сохранится рядом со старой версией; укажите «Идентификатор» или включите удаление пропавших записей',
    page: 'records have no id, so each change to one is stored beside the old version; choose the “Id”, or have what left the source removed',
  },
  removals_held: {
    en: '{count} of {stored} rows left the source; a mass_delete review decides on removing them',
    ru: 'из источника пропало строк: {count} из {stored}; удалять ли их, решают в разделе «Проверка»',
    page: '{count} of {stored} rows left the source; whether to remove them is decided under “Review”',
  },
  removals_declined: {
    en: '{count} of {stored} rows left the source, and are kept, as was decided',
    ru: 'из источника пропало строк: {count} из {stored}; они оставлены, как было решено',
  },
  read_incomplete: {
    en: 'nothing was removed, because not every record could be read',
    ru: 'ничего не удалено, потому что прочитаны не все записи',
  },
  later_file_imported: {
    en: 'not imported, because a later file already was',
    ru: 'не импортирован, так как уже импортирован более поздний файл',
  },

  // Reviews store these as English text, by which the page finds them.
  later_fetch_succeeded: { en: 'A later fetch succeeded', ru: 'Позже источник удалось прочитать' },
  read_again: { en: 'A later run has read the source again', ru: 'Источник с тех пор прочитан заново' },
  maybe_incomplete: {
    en: 'Nothing was removed, in case the file is incomplete',
    ru: 'Ничего не удалено: возможно, файл неполный',
  },
} as const satisfies Messages;

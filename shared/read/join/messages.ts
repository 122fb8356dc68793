import type { Messages } from '../../base/notices.ts';

/** Files that are joined to a source. */
export const JOIN_MESSAGES = {
  join_failed: {
    code: 'NOT_A_FEED',
    en: ['The joined file {name} cannot be used: {cause}', 'Nothing was changed. Check that file and its settings.'],
    ru: ['Присоединённый файл {name} не годится: {cause}', 'Ничего не изменено. Проверьте этот файл и его настройки.'],
  },
  join_is_a_part: { en: 'it is only a part of its records', ru: 'в нём только часть записей' },
  join_is_empty: { en: 'it has no records', ru: 'в нём нет записей' },
  join_key_missing: {
    en: 'none of its records has the key {field}; they have {fields}',
    ru: 'ни в одной его записи нет ключа {field}; есть {fields}',
  },
  own_key_missing: {
    en: "none of the source's own records has the key {field}; they have {fields}",
    ru: 'ни в одной записи самого источника нет ключа {field}; есть {fields}',
  },
  join_matches_nothing: {
    en: "none of its keys, such as {theirs}, is among the source's own, such as {ours}",
    ru: 'ни один его ключ, например {theirs}, не совпал с ключами источника, например {ours}',
  },
  in_joined_file: { en: 'joined file {name}: {what}', ru: 'присоединённый файл {name}: {what}' },
  ours_without_partner: {
    en: "the source's records that have no partner in it: {count} ({keys})",
    ru: 'записей источника без пары в нём: {count} ({keys})',
  },
  theirs_without_partner: {
    en: 'its records that have no partner in the source: {count} ({keys})',
    ru: 'его записей без пары в источнике: {count} ({keys})',
  },
  join_keys_repeat: {
    en: 'keys for which it has several different records, none of which was taken: {count} ({keys})',
    ru: 'ключей, для которых в нём несколько разных записей, и ни одна не взята: {count} ({keys})',
  },
  own_keys_repeat: {
    en: "keys that repeat among the source's records, which share a partner: {count} ({keys})",
    ru: 'ключей, повторяющихся в записях источника, у которых пара общая: {count} ({keys})',
  },
  join_column_unsure: {
    en: "no column of it was taken for {setting}; if one should be, set the source's {setting} to one of {paths}",
    ru: 'для «{setting}» из него не взят ни один столбец; если нужно, укажите в настройках источника один из {paths}',
  },
  join_price_in_cents: {
    en: "no price was taken from it, since {paths} seems to count cents or kopecks; set the source's {setting} to that, and compute the price, as in price / 100",
    ru: 'цена из него не взята: {paths}, похоже, указана в копейках или центах; укажите это в «{setting}» источника и задайте вычисляемое поле price, например price / 100',
  },
  must_be_join_key: {
    en: "must be the key of both files, or a list of the source's key and the joined file's",
    ru: 'должно быть ключом обоих файлов или списком из ключа источника и ключа присоединённого файла',
  },
  must_be_join_name: {
    en: 'must name each file with letters, digits and "_"',
    ru: 'требует имён из букв, цифр и знака «_»',
  },
  too_many_joins: { en: 'must have at most 5 files', ru: 'вмещает не больше 5 файлов' },
} as const satisfies Messages;

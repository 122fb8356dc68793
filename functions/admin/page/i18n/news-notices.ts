import type { NEWS_FAILURES, NEWS_REMARKS } from '../../../../shared/base/english/news.ts';

const NAME_THE_PART = 'Если статья там есть, задайте "selectors.content".';

export const RUSSIAN_NEWS_FAILURES: Record<keyof typeof NEWS_FAILURES, [string, string]> = {
  block_page: ['{page} — заглушка или страница ошибки', 'Попросите издателя пропускать Sluice.'],
  paywall: ['{page} доступна только по подписке', 'Попросите у издателя ленту с полным текстом.'],
  no_article: ['{page} не содержит статьи', NAME_THE_PART],
  less_than_teaser: ['{page} содержит меньше текста, чем лента', NAME_THE_PART],
  not_the_article: ['{page} не показывает эту статью', NAME_THE_PART],
  text_of_another: ['{page} содержит тот же текст, что и другая статья', NAME_THE_PART],
  another_page: ['Ссылка ведёт на {page}, а это не та статья', 'Проверьте ссылку.'],
  no_time_for_page: ['В этом запуске не хватило времени на её страницу', 'Следующий запуск продолжит.'],
  not_in_story: ['В этом сюжете нет такой статьи', 'Возможно, её уже отделили. Откройте сюжет заново.'],
  no_such_story: ['Такого сюжета нет', 'Возможно, из него ушла последняя статья. Найдите сюжет заново.'],
  article_in_no_story: ['Статьи с таким хешем нет ни в одном сюжете', 'Возьмите хеш из сюжета, в котором она сейчас.'],
  not_opml: ['Файл — не OPML', 'Выгрузите подписки из программы для чтения лент.'],
  opml_cut_off: ['Файл OPML оборван', 'Выгрузите подписки заново.'],
  opml_without_feeds: ['В файле OPML нет лент', 'Выгрузите подписки заново.'],
  article_enriched: [
    'Другая программа с тех пор дополнила «{title}», и отмена уничтожила бы эту работу',
    'Статья остаётся.',
  ],
  article_stored_again: ['«{title}» с тех пор сохранена снова', 'Обе статьи остаются.'],
  article_stored_since: ['«{title}» с тех пор уже сохранена', 'Пропустите этот случай.'],
  retitled_again: ['Заголовок статьи снова изменён на «{title}»', 'Сначала отмените то решение.'],
};

export const RUSSIAN_NEWS_REMARKS: Record<keyof typeof NEWS_REMARKS, string> = {
  teaser_for_now: 'у {title} пока только анонс: {cause}',
  teaser_for_good: 'у {title} только анонс: {cause}',
  page_not_read_again: 'страницу статьи {title} не удалось прочитать заново: {cause}',
  the_page: 'Страница',
  filtered_out: 'отсеяно фильтром: {title}',
  more_filtered_out: 'отсеяно ещё: {count}',
  unknown_filter_field: 'ни у одной записи нет поля, названного в фильтре: {fields}',
  feed_not_added: '{title} не добавлена: {cause}',
};

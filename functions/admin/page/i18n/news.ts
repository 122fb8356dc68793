/** Stories, subscriptions and quiet feeds. */
export const NEWS = {
  'Which of its feeds?': 'Какую из его лент читать?',
  'Import OPML': 'Импорт OPML',
  'Export OPML': 'Экспорт OPML',
  'OPML file': 'Файл OPML',
  'Add its feeds': 'Добавить его ленты',
  'Feed readers export their subscriptions as OPML. Each feed becomes a news source, and its folder its category.':
    'Программы для чтения лент выгружают подписки в OPML. Каждая лента станет источником новостей, а её папка — рубрикой.',
  'Added: {0}. There already: {1}.': 'Добавлено: {0}. Уже были: {1}.',
  'Last new article': 'Последняя новая статья',
  'This feed is read without fault, but has had nothing new for unusually long. It may have moved.':
    'Лента читается без ошибок, но в ней необычно долго нет ничего нового. Возможно, она переехала.',
  'Whole articles': 'Статьи целиком',
  'The feed’s own full text, or else the text of each article’s page.':
    'Полный текст из самой ленты, а если его нет — со страницы статьи.',
  'Keep only': 'Оставлять только',
  'Leave out': 'Отсеивать',
  'One filter a line, such as {0}': 'По фильтру в строке, например {0}',
  'Articles: {0}': 'Статей: {0}',
  'Another event': 'Другое событие',
  'Take “{0}” out of this story': 'Убрать «{0}» из этого сюжета',
  '“{0}” is now a story of its own.': '«{0}» теперь отдельный сюжет.',
  'Put it back': 'Вернуть',
};

export const NEWS_LABELS: Record<string, [english: string, russian: string]> = {
  gone_quiet: ['Quiet', 'Затих'],
  filtered: ['Filtered out', 'Отсеяно'],
  stories: ['Stories', 'Сюжеты'],
  source_names: ['Outlets', 'Издания'],
  first_at: ['First report', 'Первое сообщение'],
  last_at: ['Latest report', 'Последнее сообщение'],
};

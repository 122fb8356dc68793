import type { FailureKey } from '../../../../shared/base/notices.ts';
import { RUSSIAN_SEARCH_FAILURES } from './browsing.ts';
import { CATALOGUE_REMEDIES, RUSSIAN_CATALOGUE_FAILURES } from './catalogue.ts';
import { DESTINATION_REMEDIES, RUSSIAN_DESTINATION_FAILURES } from './destinations.ts';
import { RUSSIAN_HOLD_FAILURES } from './holds.ts';
import { RUSSIAN_NEWS_FAILURES } from './news-notices.ts';
import { REVIEW_REMEDIES, RUSSIAN_REVIEW_FAILURES } from './reviews.ts';
import { RUSSIAN_SOURCE_FAILURES } from './sources.ts';

/** In place of the remedies that name a setting. On the page they name its control. */
export const REMEDIES_ON_THE_PAGE: Partial<Record<FailureKey, string>> = {
  ...DESTINATION_REMEDIES,
  ...REVIEW_REMEDIES,
  ...CATALOGUE_REMEDIES,
  no_address: 'Fill in “Address”, or upload a file.',
  secret_refused: 'Check “Secret” under “More settings”.',
  secret_withheld: 'The “Secret” is sent only to {origin}. Check “Address”.',
  login_needed: 'The address asks for a login: fill in “Secret” under “More settings”.',
  download_timed_out: 'Try again later, or raise “Time limit, seconds” under “More settings”.',
  unknown_file_type: 'Choose another file, or say what this one is under “File type”.',
  file_too_large: 'Split the file or, for an address, raise “Size limit, MB” under “More settings”.',
  wrong_encoding: 'Choose another “Encoding”.',
  web_page: 'The site may be showing a login or block page. For a page of products, choose HTML under “File type”.',
  several_candidates: 'Answer the question under “Preview”.',
  unread_candidates: 'Answer the question under “Preview”.',
  ambiguous_price: 'Answer the question under “Preview”.',
  empty_records: 'Answer the question under “Preview”.',
  workbook_as_text: 'Choose Excel under “File type”.',
  workbook_as_csv: 'Choose Excel under “File type”.',
  not_a_workbook:
    'If it is a table, choose CSV under “File type”. If it came from an address, check that it needs no login.',
  no_code_page: 'Choose its “Encoding”, which is often windows-1251.',
  no_such_sheet: 'Tick one under “Sheets to read”.',
  no_header: 'Choose the “Header row”, or “No header”.',
  missing_column: 'Choose what each column is above it, or press “Forget the choices”.',
  broken_json: 'Check that the file is complete, and that “File type” is right.',
  xml_as_yaml: 'Choose XML under “File type”.',
  not_xml: 'Check “File type”, and that this is the right file or address.',
  path_needed: 'Fill in “Path to the records”. Lists of records: {paths}.',
  xml_path_needed: 'Fill in “Path to the records”. Likely paths: {paths}.',
  no_records: 'Check that it is the right file or address, or fill in “Path to the records”.',
  plain_sitemap: 'Use the site’s news sitemap or, to store bare addresses, put urlset.url in “Path to the records”.',
  several_price_types: 'Name the one to be paid as “Price” under “Fields”.',
  page_too_large: 'Check the address, and that the selectors under “More settings” do not nest.',
  broken_json_ld: 'Ask the shop to mend it, or give CSS selectors under “More settings”.',
  no_products: 'Check that it is not a block page, or give CSS selectors under “More settings”.',
  bad_selector: 'Correct the selectors under “More settings”.',
  schedule_refused:
    'Correct “Schedule” or “Time zone”. Until then the source keeps its earlier schedule, if it had one.',
  later_run_stands: 'To undo this one, undo that one first.',
};

export const RUSSIAN_FAILURES: Record<FailureKey, [cause: string, remedy: string]> = {
  ...RUSSIAN_SEARCH_FAILURES,
  ...RUSSIAN_REVIEW_FAILURES,
  ...RUSSIAN_CATALOGUE_FAILURES,
  ...RUSSIAN_NEWS_FAILURES,
  ...RUSSIAN_DESTINATION_FAILURES,
  ...RUSSIAN_SOURCE_FAILURES,
  ...RUSSIAN_HOLD_FAILURES,
  no_address: ['У источника «{id}» нет адреса', 'Заполните поле «Адрес» или загрузите файл.'],
  page_failed: [
    'Не удалось прочитать страницу {page} списка: {cause}',
    'Подождите, пока сервер заработает, или проверьте, как запрашиваются страницы.',
  ],
  answer_blank: ['Ответ пуст', 'Подождите, пока сервер заработает.'],
  list_is_null: ['В ответе нет списка: {sign}', 'Подождите, пока сервер заработает.'],
  no_address_answers: [
    'Ни по одному адресу нет ленты: {faults}',
    'Проверьте адрес или подождите, пока сервер заработает.',
  ],
  private_address: [
    '{host} ведёт на {address}, а это не публичный адрес',
    'Укажите публичный адрес. Доверенный сервер {server} администратор может добавить в SLUICE_ALLOW_HOSTS.',
  ],
  unknown_protocol: ['Адреса {protocol} не читаются', 'Укажите адрес, который начинается с http или https.'],
  robots_forbid: [
    'robots.txt запрещает читать {url}',
    'Попросите сайт разрешить доступ для {agent} или дать адрес ленты.',
  ],
  http_status: ['{url} ответил кодом {status}', 'Проверьте адрес или подождите, пока сервер заработает.'],
  secret_refused: ['{url} ответил кодом {status}', 'Проверьте поле «Секрет» в разделе «Другие настройки».'],
  secret_withheld: [
    '{url} ответил кодом {status}',
    '«Секрет» отправляется только на {origin}. Проверьте поле «Адрес».',
  ],
  login_needed: [
    '{url} ответил кодом {status}',
    'Адрес требует входа: заполните поле «Секрет» в разделе «Другие настройки».',
  ],
  site_refuses: [
    '{url} ответил кодом {status}',
    'Возможно, сайт не пускает программы или эту сеть. Попросите владельца открыть доступ или дать адрес ленты.',
  ],
  too_many_redirects: [
    'У {url} больше {most} перенаправлений',
    'Проверьте адрес или подождите, пока сервер заработает.',
  ],
  download_failed: ['Не удалось скачать {url} ({detail})', 'Проверьте адрес или подождите, пока сервер заработает.'],
  download_timed_out: [
    '{url} не успел ответить за {seconds} с',
    'Повторите позже или увеличьте «Время ожидания, с» в разделе «Другие настройки».',
  ],
  secret_missing: [
    'Секрет «{name}» не найден или не читается',
    'Администратору нужно создать его в Secrets Manager, текстом, в том же аккаунте и регионе.',
  ],
  secret_not_set: [
    'Секрет «{name}» не найден',
    'Администратору нужно записать его JSON в переменную окружения {variable}.',
  ],
  secret_empty: [
    'В секрете «{name}» нет данных для входа',
    'В нём должен быть JSON с "username" и "password", "token", "headers" или "query" либо ключ вебхука "whsec_".',
  ],
  secret_for_other_host: ['Секрет «{name}» предназначен для другого сервера', 'Исправьте адрес или "host" в секрете.'],
  secret_bound: [
    'Секрет «{name}» привязан к {origins} и не отправляется на {origin}',
    'Исправьте адрес, а если сервер переехал, впишите новый "host" в секрет.',
  ],
  answer_is_error: [
    'Вместо записей пришла ошибка: {text}',
    'Устраните её причину или подождите, пока сервер заработает.',
  ],

  upload_gone: ['Загруженного файла уже нет: файлы хранятся {days} дней', 'Загрузите его ещё раз.'],
  unknown_file_type: ['Непонятно, что за файл «{name}»', 'Выберите другой файл или заполните поле «Тип файла».'],
  file_empty: ['Файл пуст', 'Проверьте выгрузку и попробуйте ещё раз.'],
  file_too_large: [
    'В распакованном виде файл больше {size}',
    'Разделите файл, а для адреса увеличьте «Предел размера, МБ» в разделе «Другие настройки».',
  ],
  fetch_too_long: ['Чтению раз за разом не хватало времени', 'Запустите его ещё раз: оно продолжится с того же места.'],
  source_too_large: ['Для чтения источника нужно больше {size} на диске', 'Разделите его на несколько источников.'],
  too_many_records: ['В источнике больше {most} записей', 'Разделите его на несколько источников или задайте фильтр.'],
  too_large_to_hold: [
    'Такой файл читается целиком, а он больше {size}',
    'Разделите его или выгрузите как XML, CSV или JSON Lines: они могут быть до 1 ГБ.',
  ],
  zip_not_one_file: [
    'Содержимое архива: {files}',
    'В архиве должен быть ровно один файл с данными. Распакуйте его и загрузите нужный файл.',
  ],
  cannot_unpack: ['Файл не распаковывается: {detail}', 'Попросите целую копию без пароля.'],
  cannot_unpack_workbook: ['Файл не распаковывается: {detail}', 'Попросите целую копию без пароля.'],
  packed_too_often: ['Файл упакован больше трёх раз', 'Упакуйте его один раз.'],
  wrong_encoding: ['Файл сохранён не в кодировке {encoding}', 'Выберите другое значение в поле «Кодировка».'],
  web_page: [
    'Это веб-страница, а не лента',
    'Возможно, сайт показывает страницу входа или блокировки. Для страницы с товарами выберите HTML в поле «Тип файла».',
  ],
  web_page_with_feed: ['Это веб-страница, а не лента', 'На странице есть ссылка на ленту. Укажите этот адрес: {feeds}'],
  several_candidates: [
    '{where}: на роль «{setting}» подходит несколько столбцов: {candidates}',
    'Ответьте на вопрос, который покажет «Предпросмотр».',
  ],
  unread_candidates: [
    '{where}: столбец «{setting}» не найден, но им может быть {candidates}',
    'Ответьте на вопрос, который покажет «Предпросмотр».',
  ],
  ambiguous_price: [
    'Цену {price} ({place}) можно прочитать как {point} или как {comma}',
    'Ответьте на вопрос, который покажет «Предпросмотр».',
  ],
  empty_records: [
    'Записи сохранились бы пустыми: ни одно из полей не распознано ({fields})',
    'Ответьте на вопрос, который покажет «Предпросмотр».',
  ],
  no_ids: ['Ни в одной записи нет значения {field} ({setting})', 'В первой записи есть {fields}.'],

  not_about_a_file: ['{settings}: это нельзя выбрать для одного файла', 'Измените сам источник.'],
  workbook_as_text: ['Это книга Excel', 'Выберите Excel в поле «Тип файла».'],
  workbook_as_csv: ['Это книга Excel, а не CSV', 'Выберите Excel в поле «Тип файла».'],
  broken_csv: ['Ошибка в CSV ({detail})', 'Файл обрезан, или в ячейке открыта и не закрыта кавычка.'],
  not_a_workbook: [
    'Это не книга Excel',
    'Если это таблица, выберите CSV в поле «Тип файла». Если файл получен по адресу, проверьте, не нужен ли вход.',
  ],
  broken_workbook: ['Книга не читается: {detail}', 'Откройте её в Excel и сохраните заново, без пароля.'],
  broken_sheet: ['Лист «{sheet}» повреждён', 'Откройте книгу в Excel и сохраните заново.'],
  workbook_too_large: ['В распакованном виде книга больше {size}', 'Разделите её или сохраните как CSV.'],
  no_code_page: ['В книге не указана кодировка', 'Заполните поле «Кодировка»: обычно подходит windows-1251.'],
  no_such_sheet: ['В книге нет листа {sheet}', 'Отметьте нужный в списке «Какие листы читать».'],
  no_header: ['{cause}', 'В поле «Строка заголовков» выберите строку или «Без заголовков».'],
  missing_column: [
    '{where}: нет столбца {missing}',
    'Укажите назначение над каждым столбцом или нажмите «Сбросить выбор».',
  ],

  broken_json: ['Ошибка в JSON: {detail}', 'Проверьте, что файл целый и что «Тип файла» выбран верно.'],
  broken_yaml: ['Ошибка в YAML: {detail}', 'Исправьте файл. Собственные теги не читаются.'],
  xml_as_yaml: ['Это XML (например, YML Яндекса), а не YAML', 'Выберите XML в поле «Тип файла».'],
  not_xml: ['Это не XML: файл начинается с {start}', 'Проверьте «Тип файла» и тот ли это файл или адрес.'],
  broken_xml: ['{detail} (строка {line})', 'Попросите издателя исправить файл.'],
  xml_cut_off: ['Документ обрывается внутри {inside} (строка {line})', 'Скачайте или выгрузите его заново.'],
  xml_entities: [
    'В документе есть объявления <!ENTITY> (строка {line})',
    'Они небезопасны. Попросите издателя записать текст без них.',
  ],
  path_needed: ['{cause}', 'Заполните поле «Путь к записям». Списки записей: {paths}.'],
  xml_path_needed: ['{cause}', 'Заполните поле «Путь к записям». Возможные пути: {paths}.'],
  xml_without_list: ['{cause}', 'В документе нет списка. Проверьте, тот ли это файл или адрес.'],
  no_records: [
    'В файле нет записей: {start}',
    'Проверьте, тот ли это файл или адрес, или заполните поле «Путь к записям».',
  ],
  plain_sitemap: [
    'В этой карте сайта только адреса, новостей в ней нет',
    'Укажите новостную карту сайта. Чтобы сохранить одни адреса, впишите urlset.url в поле «Путь к записям».',
  ],
  sitemap_index: [
    'В этой карте сайта только адреса, новостей в ней нет',
    'Укажите новостную карту из этих: {addresses}',
  ],
  package_of_changes: [
    'Это файл 1С «ИзмененияПакетаПредложений»: в нём только изменения, а не сами предложения',
    'Сделайте в 1С полную выгрузку.',
  ],
  partial_changes: [
    'В файле только изменения (СодержитТолькоИзменения), и у {id} нет элемента {element}, поэтому загрузка стёрла бы сохранённые данные',
    'Сделайте в 1С полную выгрузку.',
  ],
  several_price_types: ['В файле несколько типов цен: {types}', 'Впишите нужный в поле «Цена» в разделе «Поля».'],

  page_too_deep: ['Вложенность элементов страницы больше {most}', 'Проверьте адрес.'],
  page_too_large: [
    'Товары на странице повторяют её текст, и он вырастает больше {size}',
    'Проверьте адрес и что селекторы в разделе «Другие настройки» не вложены друг в друга.',
  ],
  broken_json_ld: [
    'Разметка JSON-LD на странице обрезана или испорчена{also}',
    'Попросите магазин исправить её или задайте CSS-селекторы в разделе «Другие настройки».',
  ],
  no_products: [
    'На странице нет разметки товаров schema.org{also}',
    'Проверьте, что это не страница блокировки, или задайте CSS-селекторы в разделе «Другие настройки».',
  ],
  bad_selector: ['Ошибка в CSS-селекторе ({detail})', 'Исправьте селекторы в разделе «Другие настройки».'],

  invalid_source: ['{source} задан неверно ({detail})', 'Все настройки описаны в docs/sources.md.'],
  source_exists: ['Источник «{id}» уже есть', 'Выберите другой идентификатор или измените тот источник.'],
  other_target_stored: [
    'Источник «{id}» уже сохранял данные другого вида, и они остались бы без источника',
    'Добавьте новый источник или сначала отмените запуски этого.',
  ],
  id_of_removed_source: [
    'Идентификатор «{id}» принадлежит удалённому источнику «{name}», данные которого сохранены',
    'Выберите другой идентификатор, а если это тот же источник, добавьте его под прежним названием и потом переименуйте.',
  ],
  schedule_refused: [
    'Планировщик не принял расписание ({detail})',
    'Исправьте «Расписание» или «Часовой пояс». До тех пор действует прежнее расписание, если оно было.',
  ],
  source_busy: ['Источник «{id}» занят другим запуском', 'Дождитесь его окончания.'],
  source_removed: ['Источник «{id}» удалили во время запуска', 'Добавьте его снова.'],
  fetch_died: [
    'Чтение оборвалось: не хватило времени или памяти, программу остановили или пропала связь с базой',
    'Запустите ещё раз. Если повторится, сообщите администратору.',
  ],
  fetch_overdue: ['Чтение остановлено через 15 минут', 'Запустите ещё раз: оно продолжится с того же места.'],
  fetch_out_of_memory: ['Для чтения не хватило памяти', 'Разделите файл или сообщите администратору.'],
  fetch_stopped: ['Чтение было прервано ({detail})', 'Запустите ещё раз.'],
  chunk_vanished: [
    'Часть записей так и не записалась; попыток: {sends}',
    'Повторите. Если не поможет, сообщите администратору.',
  ],
  records_not_written: [
    'Не удалось записать строк: {count}',
    'Причина указана в разделе «Проверка». Устраните её и повторите.',
  ],
  all_rejected: [
    'Отклонены все строки ({count})',
    'Причины указаны в разделе «Проверка». Исправьте файл или выбор столбцов.',
  ],
  database_error: [
    'Ошибка базы данных ({detail})',
    'Повторите позже. Администратору стоит проверить строку подключения, свободное место и список доступа.',
  ],
  internal_error: [
    'Внутренняя ошибка ({detail})',
    'Повторите. Если не поможет, передайте это сообщение администратору.',
  ],

  no_such_run: ['Такого запуска нет', 'Он ещё не начался или был больше {days} дней назад.'],
  run_not_over: ['Импорт этого источника ещё идёт', 'Дождитесь его окончания.'],
  undone_already: ['Этот импорт уже отменён', 'Чтобы вернуть его, загрузите файл снова.'],
  nothing_to_undo: ['За этим запуском не записано изменений', 'Отменять нечего.'],
  later_run_stands: ['После этого импорта был другой, изменивший строки', 'Чтобы отменить этот, сначала отмените тот.'],
  run_without_source: ['Источник этого импорта удалён', 'Его импорты больше нельзя отменить.'],
};

import type { Messages } from '../base/notices.ts';

/** Requests to the API, and exports. */
export const OPERATIONS_MESSAGES = {
  cell_too_long: {
    code: 'TOO_LARGE',
    en: [
      'A value of "{field}" is longer than the {most} characters that Excel allows',
      'Leave that column out, or export as CSV or JSON Lines.',
    ],
    ru: [
      'Значение «{field}» длиннее {most} знаков, а столько Excel не вмещает',
      'Уберите этот столбец или выберите CSV.',
    ],
  },
  export_too_large: {
    code: 'TOO_LARGE',
    en: ['There are too many rows for one workbook', 'Narrow the search, or export as CSV or JSON Lines.'],
    ru: ['Для одной книги Excel строк слишком много', 'Сузьте поиск или выберите CSV.'],
  },
  bad_request: {
    code: 'INVALID_CONFIG',
    en: ['{faults}', 'Correct {setting} and try again.'],
    ru: ['Значение не подходит', 'Исправьте: {setting}.'],
  },
  no_columns_named: {
    code: 'INVALID_CONFIG',
    en: ['No column is named', 'Name at least one, such as "title,price".'],
    ru: ['Не указан ни один столбец', 'Укажите хотя бы один, например "title,price".'],
  },
  body_not_json: {
    code: 'INVALID_JSON',
    en: ['The request body is not JSON', '/api/openapi.json describes what each route takes.'],
    ru: ['Тело запроса — не JSON', 'Что принимает каждый маршрут, описано в /api/openapi.json.'],
  },
  not_signed_in: {
    code: 'UNAUTHORIZED',
    en: ['The request has no valid bearer token', 'Sign in again.'],
    ru: ['В запросе нет действительного токена', 'Войдите снова.'],
  },
  request_too_large: {
    code: 'TOO_LARGE',
    en: ['The request is over 1 MB', 'Send files through /api/uploads.'],
    ru: ['Запрос больше 1 МБ', 'Отправляйте файлы через /api/uploads.'],
  },
  no_such_route: {
    code: 'NOT_FOUND',
    en: ['There is no such route', 'See /api/openapi.json.'],
    ru: ['Такого маршрута нет', 'См. /api/openapi.json.'],
  },
  no_answer: {
    code: 'HTTP_ERROR',
    en: ['No answer came', 'Check the connection.'],
    ru: ['Ответ не пришёл', 'Проверьте соединение.'],
  },
  still_working: {
    code: 'TIMEOUT',
    en: ['The work has not finished yet', 'Look again later.'],
    ru: ['Работа ещё не закончена', 'Загляните позже.'],
  },
} as const satisfies Messages;

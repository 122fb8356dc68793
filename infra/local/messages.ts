import type { Messages } from '../../shared/base/notices.ts';

/** Running Sluice on one machine. */
export const LOCAL_MESSAGES = {
  no_such_file: {
    code: 'NOT_FOUND',
    en: ['There is no readable file at {path}', 'Check the path.'],
    ru: ['По пути {path} нет файла, который можно прочитать', 'Проверьте путь.'],
  },
  mongod_failed: {
    code: 'DATABASE_ERROR',
    en: ['{detail}', 'Mend that, or set MONGODB_URI.'],
    ru: ['{detail}', 'Исправьте это или задайте MONGODB_URI.'],
  },
  mongod_not_started: {
    code: 'DATABASE_ERROR',
    en: ['The local MongoDB did not start', 'Mend that, or set MONGODB_URI.'],
    ru: ['Локальная MongoDB не запустилась', 'Исправьте это или задайте MONGODB_URI.'],
  },
  mongod_not_installed: {
    code: 'DATABASE_ERROR',
    en: ['MongoDB could not be installed: {detail}', 'Put mongod on PATH, or set MONGODB_URI.'],
    ru: ['Не удалось установить MongoDB: {detail}', 'Добавьте mongod в PATH или задайте MONGODB_URI.'],
  },
  port_unusable: {
    code: 'INVALID_CONFIG',
    en: ['Port {port} cannot be used: {detail}', 'Choose another with --port.'],
    ru: ['Порт {port} недоступен: {detail}', 'Выберите другой с помощью --port.'],
  },
  folder_not_private: {
    code: 'INVALID_CONFIG',
    en: [
      '{path} cannot be made private: {detail}',
      'Run Sluice as the owner of that folder, or set SLUICE_DATA to one of your own.',
    ],
    ru: [
      'Не удалось закрыть {path} от других пользователей: {detail}',
      'Запустите Sluice от имени владельца этой папки или укажите в SLUICE_DATA свою.',
    ],
  },
  folder_of_another: {
    code: 'INVALID_CONFIG',
    en: ['{path} belongs to another user', 'Set TMPDIR to a folder of your own.'],
    ru: ['{path} принадлежит другому пользователю', 'Укажите в TMPDIR свою папку.'],
  },
} as const satisfies Messages;

import type { SOURCE_FAILURES } from '../../../../shared/base/english/sources.ts';

export const RUSSIAN_SOURCE_FAILURES: Record<keyof typeof SOURCE_FAILURES, [string, string]> = {};

export const SOURCE_PHRASES = {
  'It will no longer be read. Its offers leave the stock until you add it again.':
    'Источник больше не будет читаться. Его предложений не будет в наличии, пока вы не добавите его снова.',
  'It will no longer be read. Its documents leave the search until you add it again.':
    'Источник больше не будет читаться. Его документов не будет в поиске, пока вы не добавите его снова.',
  'It will no longer be read. Its rows and their history are deleted, and this cannot be undone.':
    'Источник больше не будет читаться. Его строки и их история будут удалены, и отменить это нельзя.',
  'Delete its rows for good': 'Удалить его строки навсегда',
  'Removed sources': 'Удалённые источники',
  'Its rows are being taken out': 'Его строки ещё убираются',
};

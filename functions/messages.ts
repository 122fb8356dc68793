import type { Messages } from '../shared/base/notices.ts';

/** What only those who invoke or deploy a function see. */
export const FUNCTION_MESSAGES = {
  event_without_source: {
    code: 'INVALID_CONFIG',
    en: ['The event names no source', 'Send {"sourceId": "…"}.'],
    ru: ['В событии не указан источник', 'Отправьте {"sourceId": "…"}.'],
  },
  event_without_destination: {
    code: 'INVALID_CONFIG',
    en: ['The event names no destination', 'Send {"destinationId": "…"}.'],
    ru: ['В событии не указан получатель', 'Отправьте {"destinationId": "…"}.'],
  },
  deploy_failed: {
    code: 'INTERNAL_ERROR',
    en: ['{cause}', '{remedy} The log group {logGroup} has the whole cause.'],
    ru: ['{cause}', '{remedy} Полная причина — в группе журналов {logGroup}.'],
  },
} as const satisfies Messages;

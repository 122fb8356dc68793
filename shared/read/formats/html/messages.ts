import type { Messages } from '../../../base/notices.ts';

/** Reading web pages. */
export const HTML_MESSAGES = {
  page_too_deep: {
    code: 'NOT_A_FEED',
    en: ["The page's elements are nested over {most} deep", 'Check the address.'],
    ru: ['Вложенность элементов страницы больше {most}', 'Проверьте адрес.'],
  },
  page_too_large: {
    code: 'TOO_LARGE',
    en: [
      "The page's products repeat its text until it is over {size}",
      'Check the address, and that the items of "selectors" do not nest.',
    ],
    ru: [
      'Товары на странице повторяют её текст, и он вырастает больше {size}',
      'Проверьте адрес и что селекторы в разделе «Другие настройки» не вложены друг в друга.',
    ],
    page: 'Check the address, and that the selectors under “More settings” do not nest.',
  },
  broken_json_ld: {
    code: 'NOT_A_FEED',
    en: ["The page's JSON-LD is cut off or is not JSON{also}", 'Ask the shop to mend it, or give CSS "selectors".'],
    ru: [
      'Разметка JSON-LD на странице обрезана или испорчена{also}',
      'Попросите магазин исправить её или задайте CSS-селекторы в разделе «Другие настройки».',
    ],
    page: 'Ask the shop to mend it, or give CSS selectors under “More settings”.',
  },
  no_products: {
    code: 'NOT_A_FEED',
    en: ['The page has no schema.org Product{also}', 'Check that it is not a block page, or give CSS "selectors".'],
    ru: [
      'На странице нет разметки товаров schema.org{also}',
      'Проверьте, что это не страница блокировки, или задайте CSS-селекторы в разделе «Другие настройки».',
    ],
    page: 'Check that it is not a block page, or give CSS selectors under “More settings”.',
  },
  bad_selector: {
    code: 'INVALID_CONFIG',
    en: ['A selector is not valid CSS: {detail}', 'Correct "selectors".'],
    ru: ['Ошибка в CSS-селекторе ({detail})', 'Исправьте селекторы в разделе «Другие настройки».'],
    page: 'Correct the selectors under “More settings”.',
  },

  json_ld_unreadable: {
    en: 'a JSON-LD block on the page is cut off or is not JSON, so products may be missing',
    ru: 'блок JSON-LD на странице обрезан или испорчен, поэтому часть товаров может отсутствовать',
  },
  selectors_unmatched: { en: ', and nothing matches selectors.item', ru: ', и под selectors.item ничего не подходит' },
} as const satisfies Messages;

import * as XLSX from '@e965/xlsx';

const elements = (fields) =>
  Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `<${name}>${value}</${name}>`)
    .join('');

export function rss(...items) {
  const body = items.map((item) => `<item>${typeof item === 'string' ? item : elements(item)}</item>`).join('\n');
  return `<?xml version="1.0" encoding="UTF-8"?>\n<rss version="2.0"><channel><link>https://news.example/</link>\n${body}\n</channel></rss>`;
}

export function article(number, changes = {}) {
  const link = `https://news.example/${number}`;
  return {
    title: `Новость ${number}`,
    link,
    description: `Текст ${number}`,
    pubDate: 'Mon, 15 Sep 2025 10:00:00 +0500',
    ...changes,
  };
}

export const range = (count, from = 1) => Array.from({ length: count }, (_, index) => index + from);

export const products = (ids, price = 10) => JSON.stringify(ids.map((id) => ({ id, title: `Товар ${id}`, price })));

export const priceList = (...rows) => ['Artist;Title;Price;Qty;Label;Style', ...rows].join('\n');

/** `sheets` maps names to rows; `edit` may add merges or formats. */
export function workbook(sheets, bookType = 'xlsx', edit = () => {}) {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), name);
  edit(book.Sheets, book);
  return XLSX.write(book, { type: 'buffer', bookType });
}

export function zip(files) {
  const archive = XLSX.CFB.utils.cfb_new();
  for (const [name, content] of Object.entries(files)) XLSX.CFB.utils.cfb_add(archive, name, Buffer.from(content));
  return Buffer.from(XLSX.CFB.write(archive, { type: 'buffer', fileType: 'zip', compression: true }));
}

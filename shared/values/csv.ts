/** A date or an id as its text, and any other object as JSON. */
export function plainText(value: unknown): string {
  const json: unknown = typeof value === 'string' ? value : JSON.parse(JSON.stringify(value));
  return typeof json === 'string' ? json : JSON.stringify(json);
}

function cellText(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  const text = plainText(value);
  // A spreadsheet would run text that starts like a formula. The apostrophe keeps it text.
  return /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(text) ? `'${text}` : text;
}

/**
 * Semicolons are quoted too: where Excel splits on them, the rest of a cell would start a new one.
 * An Excel that expects them between cells also expects a decimal comma, and would take 10.5 for a date.
 */
export function csvLine(values: unknown[], separator: ',' | ';' = ','): string {
  const cells = values.map((value) => {
    if (typeof value === 'number' && separator === ';') return String(value).replace('.', ',');
    const text = cellText(value);
    return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  });
  return `${cells.join(separator)}\r\n`;
}

/** A spreadsheet's cell holds a list as people write one. */
export function flatCell(value: unknown): unknown {
  return Array.isArray(value) && value.every((one) => typeof one !== 'object') ? value.join(', ') : value;
}

export function tableLine(format: 'jsonl' | 'csv', columns: string[], values: unknown[]): string {
  if (format === 'csv') return csvLine(values.map(flatCell));
  return `${JSON.stringify(Object.fromEntries(columns.map((column, index) => [column, values[index]])))}\n`;
}

import { basename } from 'node:path';
import { messageOf, SluiceError } from '../../../shared/errors.ts';
import { typeOfFileName } from '../../../shared/formats/extensions.ts';
import { readCapped, unpack } from '../../../shared/formats/unpack.ts';
import { MAX_FILE_BYTES } from '../../../shared/limits.ts';
import { type FoundTable, preview } from '../../../shared/pipeline/preview.ts';
import { isObject } from '../../../shared/records/raw.ts';
import { parseSource } from '../../../shared/sources/validate.ts';
import { openUserFile } from '../../local/files.ts';
import { outsideWorld } from '../../local/outside.ts';
import { type Output, printRows, say, warn } from '../output.ts';
import { rowSummary } from '../summaries.ts';

export interface PreviewOptions extends Output {
  type?: string;
  target?: string;
  config?: string;
}

function parseConfig(json = '{}'): object {
  try {
    const config: unknown = JSON.parse(json);
    if (isObject(config)) return config;
    throw new Error('it must be an object');
  } catch (error) {
    throw new SluiceError(
      'INVALID_CONFIG',
      `--config is not valid: ${messageOf(error)}`,
      `Write it like '{"itemPath": "items"}'.`,
    );
  }
}

/** prices.zip says nothing of its type, but the file inside does. */
async function typeOfFile(path: string): Promise<string | undefined> {
  const type = typeOfFileName(path);
  if (type || !/\.zip$/i.test(path)) return type;
  const { name } = await unpack(await readCapped(await openUserFile(path), MAX_FILE_BYTES), MAX_FILE_BYTES);
  return name ? typeOfFileName(name) : 'xlsx';
}

function describeTable({ sheet, headerRow, delimiter, mapping }: FoundTable): string {
  const layout = [
    sheet && `sheet "${sheet}"`,
    headerRow ? `header on row ${headerRow}` : 'no header',
    delimiter && `separator ${JSON.stringify(delimiter)}`,
  ];
  const fields = Object.entries(mapping).map(([key, column]) => `\n  ${key}: ${column}`);
  return `Found: ${layout.filter(Boolean).join(', ')}${fields.join('')}`;
}

export async function previewCommand(input: string, options: PreviewOptions): Promise<void> {
  const url = /^[a-z][a-z\d+.-]+:\/\//i.test(input) ? input : undefined;
  const type =
    options.type ?? (url ? typeOfFileName(URL.parse(url)?.pathname ?? '') : await typeOfFile(input)) ?? 'xml';
  const name = (url ? URL.parse(url)?.hostname : basename(input)) || 'preview';
  const source = parseSource({
    id: 'preview',
    name,
    type,
    target: options.target,
    config: { ...parseConfig(options.config), ...(url && { url }) },
  });

  const { tables, rows } = await preview(
    { ...outsideWorld(), files: { read: openUserFile } },
    source,
    url ? undefined : input,
    warn,
  );
  for (const table of tables) say(describeTable(table));
  await printRows(rows, options, rowSummary(source.target));
}

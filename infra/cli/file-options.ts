import { failureOf, messageOf } from '../../shared/base/errors.ts';
import { isObject } from '../../shared/model/records/raw.ts';
import { CLI_MESSAGES } from './messages.ts';

/** How a command is told to read one file. */
export interface FileOptions {
  file?: string;
  type?: string;
  config?: string;
}

export function parseConfig(json = '{}'): object {
  try {
    const config: unknown = JSON.parse(json);
    if (isObject(config)) return config;
    throw new Error('it must be an object');
  } catch (error) {
    throw failureOf(CLI_MESSAGES.bad_config_option, { detail: messageOf(error) });
  }
}

/** What the options say of the file. A source of workbooks takes CSV by its name, and any source knows a workbook. */
export function choicesFor(
  sourceType: string,
  { file, type, config }: FileOptions,
): { type: string | undefined; choices: object } {
  if (file === undefined && (type ?? config) !== undefined) throw failureOf(CLI_MESSAGES.options_need_file);
  const isCsvForWorkbook = sourceType === 'xlsx' && /\.[ct]sv(?:\.gz)?$/i.test(file ?? '');
  return { type: type ?? (isCsvForWorkbook ? 'csv' : undefined), choices: parseConfig(config) };
}

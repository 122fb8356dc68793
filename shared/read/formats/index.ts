import type { Format } from '../../model/format.ts';

/** The one table of formats. Its keys are the values of a source's `type`. */
export const FORMATS: Record<string, Format> = {
  xml: {
    title: 'XML, RSS, Atom, YML',
    extensions: ['xml', 'rss', 'atom', 'rdf'],
    settings: ['dialect', 'itemPath'],
    load: () => import('./xml/read.ts'),
  },
  yaml: { title: 'YAML', extensions: ['yaml', 'yml'], settings: ['itemPath'], load: () => import('./tree/yaml.ts') },
  json: {
    title: 'JSON',
    extensions: ['json', 'jsonl', 'ndjson'],
    settings: ['itemPath'],
    load: () => import('./tree/json.ts'),
  },
  csv: {
    title: 'CSV',
    extensions: ['csv', 'tsv', 'txt'],
    settings: ['delimiter', 'headerRow'],
    load: () => import('./table/csv.ts'),
  },
  xlsx: {
    title: 'Excel',
    extensions: ['xlsx', 'xls', 'xlsm'],
    settings: ['sheet', 'headerRow'],
    load: () => import('./table/workbook.ts'),
  },
  html: {
    title: 'HTML',
    extensions: ['html', 'htm'],
    settings: ['selectors', 'sheet', 'headerRow'],
    isWebPage: true,
    load: () => import('./html/read.ts'),
  },
};

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { unique } from '../../portable.ts';
import { label, t } from '../i18n/index.ts';
import { apiFile, saveFile } from '../lib/api.ts';
import type { BodyOf } from '../lib/types.ts';
import { Form } from '../ui/dialog.tsx';
import { Checkbox, Select } from '../ui/fields.tsx';
import type { Answer, Asked } from './place.ts';
import { extraFields, fieldsIn } from './rows.tsx';

type Format = NonNullable<BodyOf<'POST /export'>['format']>;

const FORMATS: [Format, string][] = [
  ['xlsx', 'Excel'],
  ['csv', 'CSV'],
  ['jsonl', 'JSON Lines'],
];

async function download(asked: Asked, format: Format, column: string[]): Promise<void> {
  // The byte order mark tells Excel that it is UTF-8.
  const parts: BlobPart[] = format === 'csv' ? ['\ufeff'] : [];
  const body = { ...asked, source_id: asked.source_id || undefined, format, column, header: column.map(label) };
  for (let cursor: string | null = '0'; cursor !== null; ) {
    const response: Response = await apiFile('POST /export', { body: { ...body, cursor } });
    parts.push(await response.blob());
    cursor = response.headers.get('next-cursor');
  }
  saveFile(new Blob(parts), `${asked.in}.${format}`);
}

interface ExportProps {
  asked: Asked;
  found: Answer;
  onClose(): void;
}

export function ExportForm({ asked, found: { shape, items, total }, onClose }: ExportProps): JSX.Element {
  const listed = asked.currency ? ['listed_price', 'listed_currency'] : [];
  const usual = unique([...shape.columns, ...listed, ...extraFields(items)]);
  const offered = unique([...usual, ...items.flatMap((row) => fieldsIn(row, shape))]);
  const [columns, setColumns] = useState(usual);
  const [format, setFormat] = useState<Format>('xlsx');
  const toggle = (field: string): void =>
    setColumns(offered.filter((other) => columns.includes(other) !== (other === field)));
  const save = (): Promise<void> => download(asked, format, columns).then(onClose);
  return (
    <Form submit={t('Download')} throwaway disabled={columns.length === 0} onSubmit={save}>
      <p>{t('Rows: {0}', total)}</p>
      <fieldset>
        <legend>{t('Columns')}</legend>
        <div class="grid columns">
          {offered.map((field) => (
            <Checkbox
              key={field}
              label={label(field)}
              checked={columns.includes(field)}
              onChange={() => toggle(field)}
            />
          ))}
        </div>
      </fieldset>
      <Select
        label={t('File type')}
        value={format}
        choices={FORMATS}
        onChange={(chosen) => setFormat(chosen as Format)}
      />
    </Form>
  );
}

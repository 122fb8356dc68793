import { createHash } from 'node:crypto';
import { peakMegabytes } from './measure.ts';

const COMPARED = [
  'id',
  'title',
  'content',
  'url',
  'price',
  'currency',
  'category',
  'category_path',
  'vendor',
  'available',
  'images',
  'barcode',
  'params',
  'param_Цвет',
];

/** Each document is looked at and let go, so the memory is the reader's own. */
export async function compete(toDocuments) {
  const started = performance.now();
  const records = createHash('sha1');
  for (const document of await toDocuments(process.argv[2]))
    records.update(JSON.stringify(COMPARED.map((key) => document[key])));
  console.log(
    JSON.stringify({
      milliseconds: performance.now() - started,
      megabytes: peakMegabytes(),
      records: records.digest('hex'),
    }),
  );
}

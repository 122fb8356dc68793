import { FORMATS } from '../formats/index.ts';
import type { Feed, File, ReadOptions } from '../formats/types.ts';
import { unpack } from '../formats/unpack.ts';
import { withoutQuery } from '../normalise/link.ts';
import type { Source } from '../sources/schema.ts';

export async function readFile(source: Source, file: File, maxBytes: number, options: ReadOptions): Promise<Feed> {
  const { bytes } = await unpack(file.bytes, maxBytes, source.type);
  const { read } = await FORMATS[source.type]();
  // A feed's query may hold a key or change on each request, and links never depend on it. A page's is part of its address.
  const url = file.url && source.type !== 'html' ? withoutQuery(file.url) : file.url;
  // The charset in the answer describes the archive, not the file inside it.
  return read({ bytes, url, charset: bytes === file.bytes ? file.charset : undefined }, options);
}

import type { Notice } from '../base/notices.ts';
import type { StatedCount } from './format.ts';

/** What the pages read so far add up to. It is plain data, so that another fetch can go on from it. */
export interface Tally {
  pages: number;
  records: number;
  /** How many records each page has held. Zero once that has varied before the last page. */
  pageSize: number;
  /** How many the latest page with any held. */
  latest: number;
  /** The latest that the server stated. Some state them on the first page only. */
  statedRecords?: StatedCount | undefined;
  statedPages?: StatedCount | undefined;
  /** Why the read is not whole, however it ends. */
  flaw?: Notice | undefined;
}

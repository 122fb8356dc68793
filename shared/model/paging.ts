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

declare module './format.ts' {
  interface Continuation {
    /** How it names a next page, whether or not Sluice can follow that. */
    pointsOn?: Notice | undefined;
    /** It has a place for a link or a cursor, and leaves it empty. */
    saysNoNext?: boolean | undefined;
    /** Where it starts, or where the next page does. */
    offset?: StatedCount | undefined;
    /** It has null where its list should be. */
    nullList?: Notice | undefined;
  }
}

declare module './services.ts' {
  interface NextPage {
    tally: Tally;
    /** The time to leave between requests. */
    interval: number;
  }
}

declare module './rows/pipeline.ts' {
  interface LastAnswer {
    /** When the server last sent the whole answer. */
    downloaded_at?: Date | undefined;
  }
}

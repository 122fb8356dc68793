import { DateTime } from 'luxon';

// To read a record's sale dates, call `isOnSale` in `model/records/sale.ts`. This file has what that rests on.

/** A sale holds from its start, and no longer at its end. Either may be open. */
export interface Period {
  start?: Date | undefined;
  end?: Date | undefined;
}

/** The moment as of which a record is read. It notes when the same record would next be read differently. */
export class SaleClock {
  nextChange: Date | undefined;

  constructor(private readonly now: Date = new Date()) {}

  isWithin({ start, end }: Period): boolean {
    if (end && end <= this.now) return false;
    const isAhead = start !== undefined && start > this.now;
    const change = isAhead ? start : end;
    if (change && !(this.nextChange && this.nextChange < change)) this.nextChange = change;
    return !isAhead;
  }
}

/** The two ends of an ISO 8601 interval, such as `2025-03-01/2025-03-08`. An open end is empty. */
export function splitPeriod(text: string): [start: string, end: string] | undefined {
  const ends = text.split('/').map((end) => end.trim().replace(/^(?:null|\.\.)$/, ''));
  return ends.length === 2 ? (ends as [string, string]) : undefined;
}

/** A sale whose end has no time of day lasts through that day. */
export function endOfSale(date: Date, written: string, timezone = 'UTC'): Date {
  const hasTime = /\d:\d\d|\dT\d|^\d{10,}$/i.test(written);
  return hasTime ? date : DateTime.fromJSDate(date, { zone: timezone }).plus({ days: 1 }).toJSDate();
}

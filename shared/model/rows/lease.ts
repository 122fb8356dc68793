/** Who has a lease, and until when. */
export interface Leased {
  token: string;
  until: Date;
  run_id?: string | undefined;
}

export interface LeaseRow {
  _id: string;
  lease?: Leased | undefined;
}

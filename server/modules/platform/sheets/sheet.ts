/** Local time, in milliseconds as if it were UTC. */
export class WallClock {
  constructor(readonly milliseconds: number) {}
}

export type Cell = string | number | WallClock | null | undefined;

/** Rows come a batch at a time, and the next is asked for only when the reader has taken the last. */
export interface Sheet {
  headings: string[];
  batches: AsyncIterable<Cell[][]> | Iterable<Cell[][]>;
  /** Another program reads it, and must get a code such as `090` as it is, and commas and points whoever saves it. */
  isForImport?: boolean;
}

export const withUnit = (heading: string, unit: string | undefined): string =>
  unit ? `${heading} (${unit})` : heading;

/** The unit for the headings of amounts. Where they differ, each row names its own. */
export const soleCurrency = (rows: readonly { currency: string }[]): string | undefined =>
  rows.every(({ currency }) => currency === rows[0]?.currency) ? rows[0]?.currency : undefined;

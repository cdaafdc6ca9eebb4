/** Local time, in milliseconds as if it were UTC. */
export class WallClock {
  constructor(readonly milliseconds: number) {}
}

export type Cell = string | number | WallClock | null | undefined;

/** Rows come a batch at a time, and the next is asked for only when the reader has taken the last. */
export interface Sheet {
  headings: string[];
  batches: AsyncIterable<Cell[][]> | Iterable<Cell[][]>;
  /** Another program reads it, and must get a code such as `090` as it is. */
  isForImport?: boolean;
}

import type { FieldFault } from '../refusals/refusal.ts';

/** A cell that cannot be read. Whoever asked for it knows its row and field. */
export class BadCell {
  constructor(readonly fault: FieldFault) {}
}

/** Undefined for a cell that `read` cannot read. */
export function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof BadCell) return undefined;
    throw error;
  }
}

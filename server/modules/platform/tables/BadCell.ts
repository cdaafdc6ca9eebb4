import type { FieldFault } from '../refusals/refusal.ts';

/** A cell that cannot be read. Whoever asked for it knows its row and field. */
export class BadCell {
  constructor(readonly fault: FieldFault) {}
}

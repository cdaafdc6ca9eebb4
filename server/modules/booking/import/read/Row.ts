import type { Cells } from '../../../../../domain/booking/import.ts';
import type { ImportField } from '../../../../../domain/booking/importFile.ts';
import type { FieldFault } from '../../../platform/refusals/refusal.ts';
import { BadCell } from '../../../platform/tables/BadCell.ts';

export type Faults = Record<string, FieldFault>;
export type Fields = Record<string, unknown>;

const NOTHING = /^(-+|–|n\/a|#n\/a|null|none)$/i;

export function refuse(fault: FieldFault): never {
  throw new BadCell(fault);
}

/** One order's or record's cells, and what reading them brings to light. */
export class Row {
  /** These stop it. */
  readonly faults: Faults = {};
  /** These hold it until a person has looked. Both name texts under `errors.field`. */
  readonly doubts: Faults = {};
  /** These are only said. They and `skip` name texts under `import.notice`. */
  readonly guesses: Faults = {};
  skip?: FieldFault;
  /** Several where a shop gives each item a row. */
  readonly lines: Cells[];
  /** The file's own rows. */
  readonly source: string[][];
  cells: Cells;

  constructor(
    readonly number: number,
    values: string[],
    /** Before any edit. */
    readonly own: Cells,
    fix?: Cells,
  ) {
    this.cells = { ...own, ...fix };
    this.lines = [this.cells];
    this.source = [values];
  }

  /** Reads one cell, if it is filled in. A bad one is noted, and the rest of the row is still read. */
  read<T>(field: ImportField, reader: (text: string) => T, text = this.cells[field]): T | undefined {
    try {
      return text && !NOTHING.test(text) ? reader(text) : undefined;
    } catch (error) {
      if (!(error instanceof BadCell)) throw error;
      this.faults[field] ??= error.fault;
      return undefined;
    }
  }

  text(field: ImportField): string | undefined {
    return this.read(field, String);
  }
}

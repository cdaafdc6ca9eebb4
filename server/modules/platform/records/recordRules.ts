import type { Entity } from '../../../../domain/entities/entity.ts';
import type { Row } from '../../../db/expressions.ts';
import type { Work } from '../work/work.ts';

/** An entity with the rules that its declaration cannot state. `draft` is the record as it would be saved. */
export interface RecordRules<R> {
  entity: Entity;
  /** The record's city, where it follows from other fields. Its phones and times are read against that city. */
  cityOf?(work: Work, draft: R): Promise<number | null>;
  /** Refuses a draft that breaks a rule, and returns the columns that follow from it. */
  derive?(work: Work, draft: R, before: R | null): Promise<Row>;
  afterSave?(work: Work, saved: R, before: R | null): Promise<void>;
  /** Refuses the removal, or removes what cannot outlive the record. */
  beforeRemove?(work: Work, record: R): Promise<void>;
  /** Records that are removed and restored with this one, which their `field` refers to. */
  parts?: Part[];
  /** Optional references without which the record would reach further, so that it is not restored without them. */
  bounds?(record: R): string[];
  /** Refuses to restore the record. */
  beforeRestore?(work: Work, record: R): Promise<void>;
}

interface Part {
  rules: RecordRules<unknown>;
  field: string;
  /** Whoever may change the whole may change these, seen or not. */
  isUnscoped?: boolean;
}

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
}

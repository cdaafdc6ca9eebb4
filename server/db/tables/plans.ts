import type { PlanChoice, RouteOutline, Unplanned } from '../../../domain/dispatch/drafts.ts';
import type { PlanTerms } from '../../../domain/dispatch/planning.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

export interface Arrangement {
  routes: RouteOutline[];
  left_out: Unplanned[];
}

/** It holds ids alone, so no customer's details outlive their erasure here. */
export interface DraftState extends Arrangement {
  /** Before the last step, and the terms of then. Null once that has been undone. */
  previous: (Arrangement & { terms: PlanTerms }) | null;
  /** By order, a digest of what the plan knew of it. */
  digests: Record<number, string>;
  choice: PlanChoice | null;
}

export interface DraftRow {
  id: number;
  city_id: number;
  day: string;
  place_id: number | null;
  /** For a draft of someone who has only these of the city's areas. Empty for any other. */
  area_ids: number[];
  version: number;
  /** They outlast the draft, as its routes are timed by them. */
  terms: PlanTerms | null;
  state: DraftState | null;
  saved_at: Instant | null;
  saved_by: number | null;
  /** By user, when they last had it open. */
  viewers: Record<number, Instant>;
}

export interface PlanTables {
  plan_drafts: Table<DraftRow>;
}

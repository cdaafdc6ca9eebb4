import { z } from 'zod';
import type { PlanTerms } from '../../../../domain/dispatch/planning.ts';
import * as field from '../../../../domain/entities/fields.ts';
import type { Place } from '../../../../domain/entities/place.ts';
import { METRES_PER_MILE } from '../../../../domain/geo/points.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { roundSettings } from '../../../../domain/settings/rounds.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';

/** Whose orders a plan is for: a whole city's, or those that are collected at one of its sites. */
export interface PlanScope {
  city_id: number;
  time_zone: string;
  place: Place | null;
}

export const settingsIn = (reading: Reading, { city_id, place }: PlanScope): Promise<Settings> =>
  settingsFor(reading, { city_id, company_id: place?.company_id, place_id: place?.id });

export const termsInput = z.object({
  num_of_runs: field.optional(field.integer(1, 500)),
  max_tour_size: field.optional(field.integer(1, 5000)),
  vehicle_max_distance_mi: z.number().positive().max(10_000).nullish(),
  vehicle_capacity: field.optional(field.integer(1, 100_000_000)),
  plan_for_rota: field.optional(field.flag()),
  balance: field.optional(field.flag()),
  max_reloads: field.optional(roundSettings.max_reloads.field),
  break_minutes: field.optional(roundSettings.break_minutes.field),
  break_after_minutes: field.optional(roundSettings.break_after_minutes.field),
  force: field.optional(field.flag()),
  with_earlier: field.optional(field.flag()),
  /** Plans on the estimate, as when the router is down. */
  use_estimate: field.optional(field.flag()),
});
export type TermsInput = z.output<typeof termsInput>;

/** What `input` leaves out stays as it is, and a null lifts a limit. */
export function changedTerms(terms: PlanTerms, input: TermsInput): PlanTerms {
  const limit = (name: 'num_of_runs' | 'max_tour_size' | 'vehicle_capacity'): number | null =>
    input[name] === undefined ? terms[name] : input[name];
  const miles = input.vehicle_max_distance_mi;
  return {
    plan_for_rota: input.plan_for_rota ?? terms.plan_for_rota,
    num_of_runs: limit('num_of_runs'),
    max_tour_size: limit('max_tour_size'),
    vehicle_capacity: limit('vehicle_capacity'),
    vehicle_max_distance:
      miles === undefined ? terms.vehicle_max_distance : miles && Math.ceil(miles * METRES_PER_MILE - 1e-6),
    balance: input.balance ?? terms.balance,
    max_reloads: input.max_reloads ?? terms.max_reloads,
    break_minutes: input.break_minutes ?? terms.break_minutes,
    break_after_minutes: input.break_after_minutes ?? terms.break_after_minutes,
    force: input.force ?? terms.force,
    with_earlier: input.with_earlier ?? terms.with_earlier,
    use_estimate: input.use_estimate ?? false,
  };
}

/** The site's own limits and the settings, with what `input` changes. */
export function termsOf({ place }: PlanScope, settings: Settings, input: TermsInput): PlanTerms {
  const usual = {
    plan_for_rota: place?.plan_for_rota ?? false,
    num_of_runs: place?.num_of_runs ?? null,
    max_tour_size: place?.max_tour_size ?? null,
    vehicle_capacity: place?.vehicle_capacity ?? null,
    vehicle_max_distance: place?.vehicle_max_distance ?? null,
    break_minutes: settings.break_minutes,
    break_after_minutes: settings.break_after_minutes,
    ...{ balance: false, max_reloads: 0, force: false, with_earlier: false, use_estimate: false },
  };
  const { plan_for_rota, num_of_runs, max_tour_size, vehicle_capacity } = changedTerms(usual, input);
  const balance = plan_for_rota || (num_of_runs !== null && max_tour_size === null);
  // Where the load or the vans are set for the plan, more work is meant to take more vans.
  const max_reloads = plan_for_rota && vehicle_capacity === null ? settings.max_reloads : 0;
  return changedTerms({ ...usual, balance, max_reloads }, input);
}

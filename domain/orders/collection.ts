import { addSeconds, earlier, type Instant, later } from '../time/instants.ts';

/** Generous for a town, with ten minutes for the two visits. */
const SECONDS_A_METRE = 0.2;
const VISITS_SECONDS = 600;

export interface CollectionTimes {
  ready_at: Instant | null;
  job_at: Instant;
  deadline_at: Instant;
  distance: number | null;
}

/** When a driver should be at the pickup: as the goods are ready, or else at the job time unless that would miss the deadline. */
export function collectAt(order: CollectionTimes, pickupOpensAt: Instant | null = null): Instant {
  const lastChance = addSeconds(order.deadline_at, -(order.distance ?? 0) * SECONDS_A_METRE - VISITS_SECONDS);
  const ready = order.ready_at ?? pickupOpensAt ?? earlier(order.job_at, lastChance);
  return later(ready, pickupOpensAt ?? ready);
}

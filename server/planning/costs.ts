// What dispatch tries to keep small, in seconds of one customer's waiting.

/** A second of a driver's time is one that the next orders cannot have. */
export const ROAD_WEIGHT = 0.1;

const LATE_WEIGHT = 0.5;

/** Lateness counts double after this long, so a rush does not starve its oldest or farthest order. */
const LATE_DOUBLING_SECONDS = 1800;

export function deliveryCost(deliveredAt: number, readyAt: number, deadline: number): number {
  const late = Math.max(0, deliveredAt - deadline);
  return deliveredAt - readyAt + LATE_WEIGHT * late * (1 + late / LATE_DOUBLING_SECONDS);
}

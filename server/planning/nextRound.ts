import type { Point } from '../../domain/geo/points.ts';
import { estimateSeconds, secondsFor, speedOf, type Vehicle } from '../../domain/geo/travel.ts';
import type { Instant } from '../../domain/time/instants.ts';
import { type Stop, seconds, visitOf } from './routeTiming.ts';

// A driver is free for live orders until their next planned route, but for none that would run into it.

export interface NextRound {
  starts_at: Instant;
  ends_at: Instant;
  /** Where it begins. */
  location: Point | null;
  /** When they should be done with what they carry now. */
  free_at: Instant | null;
}

/** What an order asks of a driver's time, in seconds since 1970. */
export interface Trip {
  from: Point;
  to: Point;
  metres: number;
  begins: number;
  opens: number;
  doorSeconds: number;
}

type Located = Stop & { location: Point };

/** `drops` is more than one for a booking. */
export const tripOf = (pickup: Located, delivery: Located, drops: number, now: Instant): Trip => ({
  from: pickup.location,
  to: delivery.location,
  metres: (delivery.distance ?? 0) * drops,
  begins: Math.max(seconds(now), visitOf(pickup).opens),
  opens: visitOf(delivery).opens,
  doorSeconds: pickup.service_seconds + drops * delivery.service_seconds,
});

/** A van in town is slower than its usual speed says, and a round that starts late is late at every door. */
const CAUTION = 1.4;

export function runsIntoRound(
  driver: Vehicle & { location: Point | null },
  round: NextRound,
  trip: Trip,
): boolean {
  if (trip.begins >= seconds(round.ends_at)) return false;
  const speed = speedOf(driver) / CAUTION;
  const drive = (from: Point | null, to: Point | null): number =>
    from && to ? estimateSeconds(from, to, speed) : 0;
  const free = Math.max(trip.begins, round.free_at ? seconds(round.free_at) : 0);
  const arrives = free + drive(driver.location, trip.from) + secondsFor(trip.metres, speed);
  return (
    Math.max(arrives, trip.opens) + trip.doorSeconds + drive(trip.to, round.location) >
    seconds(round.starts_at)
  );
}

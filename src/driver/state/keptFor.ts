import { idsOf } from '../../../domain/collections/lists.ts';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { numbersToKeep } from '../route/stopNumbers.ts';
import { parcelsOf, visitsOf } from '../route/visits.ts';
import type { Kept } from './store.ts';

/** Both days hold all that the driver has done, so an arrival between them is not theirs. */
export function nearIdsOf({ nearIds = [] }: Kept, before: DriverDay, { orders }: DriverDay): number[] {
  const headingIds = idsOf(before.orders.filter(({ status }) => status === 'delivery_started'));
  const isOnlyNear = (id: number): boolean => nearIds.includes(id) || headingIds.includes(id);
  return idsOf(orders.filter(({ id, status }) => status === 'delivery_arrived' && isOnlyNear(id)));
}

/** What the phone has noted of the round by itself, brought into line with a new day from the server. */
export function keptFor(kept: Kept, day: DriverDay): Kept {
  const jobIds = new Set(day.stops.map(({ job_id }) => `${job_id}`));
  const pickups = visitsOf(day).filter(({ stop }) => stop.kind === 'pickup');
  const toLoad = new Set(idsOf(pickups.flatMap(parcelsOf)));
  return {
    scans: Object.fromEntries(Object.entries(kept.scans ?? {}).filter(([id]) => jobIds.has(id))),
    missingIds: kept.missingIds?.filter((id) => toLoad.has(id)),
    numbers: numbersToKeep(day, kept.numbers),
  };
}

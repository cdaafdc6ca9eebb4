import { groupBy, sum, valueAt } from '../../../../domain/collections/lists.ts';
import { type Entry, NOTHING } from '../../../../domain/margins/entries.ts';
import { type Leg, legsOf, overlap, type Span } from '../../../../domain/margins/legs.ts';
import { costsOn, type PastShift, shiftAround, vehicleIdAt } from '../../../../domain/margins/pastVehicle.ts';
import { type Drive, shareHours, shareVehicle } from '../../../../domain/margins/shareCosts.ts';
import { hourlyPay, planOn } from '../../../../domain/money/payPlans.ts';
import { addDays, dayStart } from '../../../../domain/time/localTime.ts';
import type { Reading } from '../../platform/work/work.ts';
import { entryOrderOf } from './entryOrder.ts';
import { type Crew, clockedOn, type OrderStop, shiftsAround, stopsAround } from './readWork.ts';

/** Work past midnight belongs to the outing of the day before for this long after that began. */
const LONGEST_OUTING_SECONDS = 12 * 3600;

/** A leg, with the entry that its shares go into. */
type Work = Leg<OrderStop> & { entry: Entry };

function entryFor(stop: OrderStop, day: string): Entry {
  const { driver_id, is_here } = stop;
  return is_here
    ? {
        kind: 'order',
        order: entryOrderOf(stop),
        company_id: stop.company_id,
        driver_id,
        run_id: stop.run_id,
        day,
        revenue: 0,
        pay: 0,
        vehicle: 0,
      }
    : { ...looseEntry(driver_id, day), kind: 'elsewhere' };
}

const looseEntry = (driver_id: number, day: string): Entry => ({
  ...NOTHING,
  kind: 'idle',
  order: null,
  company_id: null,
  driver_id,
  run_id: null,
  day,
});

function addVehicleCosts(
  crew: Crew,
  works: readonly Work[],
  clocked: Map<number, Span[]>,
  shifts: PastShift[],
  today: Span,
): void {
  const shiftsOf = groupBy(shifts, ({ user_id }) => user_id);
  const lent = shifts.filter(({ vehicle_id }) => vehicle_id);
  const drives = works.map(
    ({ stop, span, part, metres, entry }): Drive & { entry: Entry; id: number | null } => {
      const { driver_id, closed: time } = stop;
      const shift = shiftAround(shiftsOf.get(driver_id) ?? [], time);
      const began = shift?.was_out ? shift.starts : stop.run_started;
      return {
        id: vehicleIdAt({ driver_id, time, shift }, crew.usualVehicles.get(driver_id) ?? [], lent),
        // A route that is left open overnight does not run the van's clock.
        seconds: part * sum((clocked.get(driver_id) ?? [today]).map((spell) => overlap(spell, span))),
        isCarriedOver: began < today[0] && time - began <= LONGEST_OUTING_SECONDS,
        metres,
        entry,
      };
    },
  );
  const costed = drives.filter(({ id }) => id && crew.costed.has(id));
  for (const [id, its] of groupBy(costed, (drive) => drive.id ?? 0)) {
    const shares = shareVehicle(costsOn(valueAt(crew.costed, id), today[1]), its);
    for (const [index, { entry }] of its.entries()) entry.vehicle = shares[index] ?? 0;
  }
}

/** One day's hourly pay and vehicle costs, shared over all of that day's work, whoever is to see it. */
export async function sharedEntries(reading: Reading, crew: Crew, day: string): Promise<Entry[]> {
  const startOf = (each: string): number => Date.parse(dayStart(each, crew.city.time_zone)) / 1000;
  const today: Span = [startOf(day), startOf(addDays(day, 1))];
  if (crew.driverIds.size === 0) return [];
  const stops = await stopsAround(reading, crew, today);
  const clocked = await clockedOn(reading, crew, today);

  const worksOf = new Map<number, Work[]>();
  for (const [id, theirs] of stops)
    worksOf.set(
      id,
      legsOf(theirs, today).map((leg) => Object.assign(leg, { entry: entryFor(leg.stop, day) })),
    );
  const idle = [...clocked].flatMap(([id, spells]) => {
    const pay = hourlyPay(
      planOn(crew.plansOf(id), day),
      Math.round(sum(spells.map(([from, to]) => to - from))),
    );
    if (pay === 0) return [];
    const works = worksOf.get(id) ?? [];
    const shared = shareHours(pay, spells, works);
    for (const [index, { entry }] of works.entries()) entry.pay = shared.shares[index] ?? 0;
    return [{ ...looseEntry(id, day), pay: shared.idle }];
  });
  const works = [...worksOf.values()].flat();
  if (crew.costed.size > 0 && works.length > 0)
    addVehicleCosts(crew, works, clocked, await shiftsAround(reading, today), today);
  return [...works.map(({ entry }) => entry), ...idle].filter(
    ({ pay, vehicle }) => pay !== 0 || vehicle !== 0,
  );
}

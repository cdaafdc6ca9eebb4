import pLimit, { type LimitFunction } from 'p-limit';
import type { Timetable } from '../../../../domain/booking/hours/fitTimes.ts';
import { hoursOn, sharedHours } from '../../../../domain/booking/hours/openHours.ts';
import type { DaySlot, SlotUser } from '../../../../domain/booking/hours/slots.ts';
import { slotsOn } from '../../../../domain/booking/hours/slots.ts';
import { memoize } from '../../../../domain/collections/memoize.ts';
import type { City } from '../../../../domain/entities/city.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import type { Reading } from '../../platform/work/work.ts';
import { isInTransaction } from '../../platform/work/work.ts';
import type { CityHours } from './cityHours.ts';
import { firmTimesOf, loadCityHours, slotUserAt } from './cityHours.ts';
import { countTaken, lockSlots } from './countTaken.ts';

/** What of an order decides its hours and its slots. */
export interface OrderTrip {
  city: Pick<City, 'id' | 'time_zone'>;
  /** The site that it is collected at. */
  placeId: number | null;
  location: Point | null;
  serviceId: number | null;
}

/** Hours and free places as they were first read, less those taken through it since. So it is for one batch or one file. */
export interface Diary {
  /** Undefined in a city that has set nothing. */
  timetableOf: (trip: OrderTrip) => Promise<Timetable | undefined>;
  /** Between finding a place and taking it, no other order may look. */
  inTurn: LimitFunction;
  take: (trip: OrderTrip, slot: DaySlot) => Promise<void>;
}

/** In a transaction, the places that it counts stay free until the commit. */
export function diaryFor(reading: Reading): Diary {
  const hoursOf = memoize((cityId: number, zone: string) => loadCityHours(reading, cityId, zone));
  const takenOn = memoize(
    async (city: CityHours, day: string) => {
      if (isInTransaction(reading)) await lockSlots(reading, city.cityId);
      return countTaken(reading, city, day);
    },
    ({ cityId }, day) => `${cityId} ${day}`,
  );
  // Time zones are slow, and a file asks for the same few days thousands of times.
  const timetable = memoize(
    (city: CityHours, placeId: number | null, user: SlotUser): Timetable => {
      const { zone } = city;
      const firmTimes = firmTimesOf(city);
      const siteTimes = city.times.filter(({ place_id }) => place_id && place_id === placeId);
      const firmHours = memoize((day: string) => hoursOn(day, firmTimes, city.holidaysAt(null), zone));
      return {
        zone,
        hasHours: firmTimes.length > 0,
        firmHours,
        pickupHours: memoize((day: string) =>
          sharedHours(day, firmHours, (each) => hoursOn(each, siteTimes, city.holidaysAt(placeId), zone)),
        ),
        slots: memoize((day: string) => slotsOn(day, city.slots, user, zone)),
        placesLeft: async ({ id, day, capacity }) => capacity - ((await takenOn(city, day)).get(id) ?? 0),
      };
    },
    ({ cityId }, placeId, user) => JSON.stringify([cityId, placeId, user]),
  );
  return {
    async timetableOf({ city: { id, time_zone }, placeId, location, serviceId }) {
      const city = await hoursOf(id, time_zone);
      return city && timetable(city, placeId, slotUserAt(city, location, serviceId));
    },
    inTurn: pLimit(1),
    async take({ city: { id, time_zone } }, slot) {
      const taken = await takenOn((await hoursOf(id, time_zone)) as CityHours, slot.day);
      taken.set(slot.id, (taken.get(slot.id) ?? 0) + 1);
    },
  };
}

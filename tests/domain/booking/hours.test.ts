import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitTimes, isMisfit } from '../../../domain/booking/hours/fitTimes.ts';
import { hoursOn, sharedHours } from '../../../domain/booking/hours/openHours.ts';
import { slotsOn } from '../../../domain/booking/hours/slots.ts';
import { timeFaults } from '../../../domain/orders/times.ts';
import { addMinutes } from '../../../domain/time/instants.ts';
import { addDays, localDay } from '../../../domain/time/localTime.ts';
import { WEEKDAYS } from '../../../domain/time/weekdays.ts';

// The clocks go forward in this week.
const [zone, FRIDAY] = ['Europe/Berlin', '2027-03-26T00:00:00.000Z'];

const hour = (least, most) =>
  fc.integer({ min: least, max: most }).map((each) => `${each}`.padStart(2, '0').concat(':00'));
const weekdays = fc.subarray([...WEEKDAYS], { minLength: 3 });
const openings = fc.array(
  fc.record({ weekdays, opens: hour(0, 23), closes: hour(0, 23), book_by: fc.constant(null) }),
  { maxLength: 2 },
);
const slotRows = fc.array(fc.record({ weekdays, starts: hour(0, 12), ends: hour(13, 23) }), { maxLength: 3 });
const sometime = fc.option(fc.integer({ min: 0, max: 150 }), { nil: undefined });

function timetableOf(firm, site, slots) {
  const hoursBy = (times) => (day) => hoursOn(day, times, new Map(), zone);
  const rows = slots.map((row, id) => ({
    ...row,
    id,
    capacity: 1,
    service_ids: [],
    service_area_id: null,
    notice_minutes: null,
  }));
  return {
    zone,
    hasHours: firm.length > 0,
    firmHours: hoursBy(firm),
    pickupHours: (day) => sharedHours(day, hoursBy(firm), hoursBy(site)),
    slots: (day) => slotsOn(day, rows, { areaIds: [], serviceId: null }, zone),
    placesLeft: async ({ id }) => id,
  };
}

test('whatever is fitted is collected while the doors are open, and delivered as was asked, in a slot with room', async () => {
  let fitted = 0;
  const anyOrder = fc.record({
    job: sometime,
    start: sometime,
    length: fc.integer({ min: 0, max: 30 }),
    now: fc.nat(47),
  });
  const property = fc.asyncProperty(
    openings,
    openings,
    slotRows,
    anyOrder,
    async (firm, site, slots, order) => {
      const now = addMinutes(FRIDAY, 30 * order.now);
      const at = (halves) => (halves === undefined ? undefined : addMinutes(now, 30 * halves));
      const window_end_at = order.start === undefined ? undefined : at(order.start + order.length);
      const asked = { job_at: at(order.job), window_start_at: at(order.start), window_end_at };
      if (Object.keys(timeFaults(asked)).length > 0) return;
      const table = timetableOf(firm, site, slots);
      const fit = await fitTimes(table, asked, { now, isJobTimeStated: Boolean(asked.job_at) });
      if (isMisfit(fit)) return;

      fitted++;
      const times = { ...asked, ...fit.times };
      const job_at = times.job_at ?? times.window_start_at ?? now;
      const spans = [-1, 0].flatMap((days) => table.pickupHours(addDays(localDay(job_at, zone), days)).spans);
      expect(timeFaults(times)).toEqual({});
      expect(job_at >= now && spans.some((span) => span.start_at <= job_at && job_at <= span.end_at)).toBe(
        true,
      );
      if (asked.job_at) expect(job_at).toBe(asked.job_at);
      if (window_end_at)
        expect(times.window_start_at >= asked.window_start_at && times.window_end_at <= window_end_at).toBe(
          true,
        );
      if (slots.length === 0) return;
      expect(fit.slot.id).toBeGreaterThan(0);
      expect(fit.slot.start_at <= times.window_start_at && times.window_end_at <= fit.slot.end_at).toBe(true);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400 });
  expect(fitted).toBeGreaterThan(50);
});

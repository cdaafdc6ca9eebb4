import type { Misfit, TimeFit } from '../../../../domain/booking/hours/fitTimes.ts';
import { fitTimes, isMisfit } from '../../../../domain/booking/hours/fitTimes.ts';
import type { DaySlot } from '../../../../domain/booking/hours/slots.ts';
import { spansInWords } from '../../../../domain/booking/hours/spans.ts';
import type { GivenTimes } from '../../../../domain/orders/times.ts';
import type { FieldFault } from '../../platform/refusals/refusal.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import type { Diary, OrderTrip } from './diary.ts';
import { diaryFor } from './diary.ts';

const PASSING: readonly Misfit['cause'][] = ['slot_full', 'slot_closed', 'past_cutoff', 'nothing_free'];

/** The hours or the slots have no place for an order. */
export class NoTimeFor extends Refusal {
  readonly fault: FieldFault;
  /** Whether the same time would be refused in any week. */
  readonly isLasting: boolean;

  constructor({ field, cause, params = {} }: Misfit) {
    super(422, 'invalid', {}, { [field]: [cause, params] });
    this.fault = [cause, params];
    this.isLasting = !PASSING.includes(cause);
  }
}

/** A slot that an order is about to take. */
export interface SlotPlace {
  trip: OrderTrip;
  slot: DaySlot;
}

/** For a new order: the times that it must have, and its place in a slot. */
export async function keepHours(
  { now }: Reading,
  diary: Diary,
  trip: OrderTrip,
  times: GivenTimes,
): Promise<{ times: TimeFit['times']; place?: SlotPlace }> {
  const table = await diary.timetableOf(trip);
  if (!table) return { times: {} };
  const { job_at } = times;
  const isJobTimeStated = Boolean(job_at) && job_at !== times.window_start_at && job_at !== times.ready_at;
  return diary.inTurn(async () => {
    const fit = await fitTimes(table, times, { now, isJobTimeStated });
    if (isMisfit(fit)) throw new NoTimeFor(fit);
    if (fit.slot) await diary.take(trip, fit.slot);
    return { times: fit.times, place: fit.slot && { trip, slot: fit.slot } };
  });
}

/** Counts again, under the lock, as an order may have been drafted before its transaction began. */
export function placeTaker(work: Work): (place: SlotPlace | undefined) => Promise<void> {
  const diary = diaryFor(work);
  return async (place) => {
    const table = place && (await diary.timetableOf(place.trip));
    if (!table) return;
    const { trip, slot } = place;
    const params = { slot: spansInWords([slot], table.zone) };
    if ((await table.placesLeft(slot)) < 1)
      throw new NoTimeFor({ field: 'window_start_at', cause: 'slot_full', params });
    await diary.take(trip, slot);
  };
}

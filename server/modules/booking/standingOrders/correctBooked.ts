import { isDeepStrictEqual } from 'node:util';
import type { Occurrence } from '../../../../domain/booking/standingOrders.ts';
import { localTimeOf, timesOn } from '../../../../domain/booking/standingOrders.ts';
import { repeatedFields, type StandingOrder } from '../../../../domain/entities/standingOrder.ts';
import { type OrderCorrection, orderCorrection } from '../../../../domain/orders/input.ts';
import type { Job, Parcel } from '../../../../domain/orders/parts.ts';
import { daysLater } from '../../../../domain/orders/times.ts';
import { daysBetween, readInstant } from '../../../../domain/time/localTime.ts';
import { parcelsOf } from '../../lifecycle/goods/custody.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { countParcels, measureParcels } from '../../lifecycle/goods/reviseParcels.ts';
import { parse } from '../../platform/refusals/validation.ts';
import type { Work } from '../../platform/work/work.ts';
import { correctOrder } from '../orders/correctOrder.ts';
import { timesOf, windowOf } from '../orders/correctTimes.ts';
import type { Booked } from './bookedOrders.ts';

type Name = keyof typeof repeatedFields;

/** What a date's order should become. `was` and `is` are the standing order with that date's own changes. */
export interface Revision {
  was: StandingOrder;
  is: StandingOrder;
  occurrence: Occurrence;
  /** A person has just changed this very date, which outweighs what was changed on its order before. */
  isOneOff: boolean;
}

const NAMES = Object.keys(repeatedFields) as Name[];
/** These say whose door it is, and so how long it usually takes. */
const CUSTOMER: Name[] = ['email', 'phone', 'postal_code'];

export const isMovedByHand = ({ order, booked_for }: Booked, zone: string): boolean =>
  order.job_at !== readInstant(booked_for, zone);

/** The goods that someone has changed on the order itself, or split off it. */
function changedByHand({ order }: Booked, was: StandingOrder, delivery: Job, parcels: Parcel[]): Name[] {
  const isOwn: Partial<Record<Name, boolean>> = {
    parcels: parcels.length !== was.parcels,
    weight: (order.weight ?? 0) !== (was.weight ?? 0),
    cash_due: order.cash_due !== (was.cash_due ?? 0),
    note: delivery.note !== was.note,
  };
  return NAMES.filter((name) => isOwn[name]);
}

/** None if its new time has passed, as the delivery must not be lost. */
function newTimes(
  work: Work,
  booked: Booked,
  revision: Revision,
  jobs: Job[],
  zone: string,
): OrderCorrection {
  const { was, is, occurrence, isOneOff } = revision;
  const isRetimed = localTimeOf(is, occurrence) !== booked.booked_for;
  const hasNewWindow =
    was.window_start_time !== is.window_start_time || was.window_end_time !== is.window_end_time;
  if ((!isRetimed && !hasNewWindow) || (isMovedByHand(booked, zone) && !isOneOff)) return {};
  const times = timesOn(is, occurrence, zone);
  if (isRetimed && times.job_at < work.now) return {};
  const days = daysBetween(booked.order.day, occurrence.due_on);
  const carried = daysLater(timesOf(booked.order, jobs), days, zone);
  // A slot that its old time gave it may be over by the new one.
  const isOvertaken = carried.window_end_at && carried.window_end_at <= times.job_at;
  const window = hasNewWindow || isOvertaken ? times : carried;
  return { job_at: times.job_at, ...windowOf(window) };
}

/** Passes on only what has changed, so the order keeps its number, its tracking link and its own corrections. */
export async function correctBooked(
  work: Work,
  booked: Booked,
  revision: Revision,
  zone: string,
): Promise<void> {
  const { was, is, occurrence, isOneOff } = revision;
  const { id } = booked.order;
  const jobs = await jobsOf(work, id);
  const kept = isOneOff
    ? []
    : changedByHand(booked, was, mainJob(jobs, 'delivery'), await parcelsOf(work, id));
  const changed = NAMES.filter((name) => !isDeepStrictEqual(was[name], is[name]) && !kept.includes(name));
  if (changed.some((name) => CUSTOMER.includes(name))) changed.push('service_seconds');
  const correctable = changed.filter(
    (name) => name in orderCorrection.shape && (name !== 'location' || is.location),
  );
  const times = newTimes(work, booked, revision, jobs, zone);
  const correction = { ...Object.fromEntries(correctable.map((name) => [name, is[name]])), ...times };

  const hasCorrection = Object.keys(correction).length > 0;
  const order = hasCorrection
    ? await correctOrder(work, booked.order, parse(orderCorrection, correction))
    : booked.order;
  if (changed.includes('parcels')) await countParcels(work, order, is.parcels);
  if (changed.includes('volume') || (changed.includes('parcels') && is.volume !== null)) {
    const parcels = (await parcelsOf(work, id)).map((parcel) => ({ id: parcel.id, volume: is.volume }));
    await measureParcels(work, order, parcels);
  }
  if (times.job_at)
    await work.db
      .updateTable('standing_occurrences')
      .set({ booked_for: localTimeOf(is, occurrence) })
      .where((row) => row.and({ standing_order_id: is.id, day: occurrence.day }))
      .execute();
}

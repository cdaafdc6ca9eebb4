import type { DeliverySlot } from '../../entities/deliverySlot.ts';
import type { Instant } from '../../time/instants.ts';
import { addMinutes, later } from '../../time/instants.ts';
import { weekdayOf } from '../../time/weekdays.ts';
import type { TimeSpan } from './spans.ts';
import { byStart, holds, lengthOf, sharedBy, spanOn } from './spans.ts';

/** A slot that asks for no notice is booked until this long before its end. */
const LAST_MINUTES = 30;

/** A delivery slot on one of its days. */
export interface DaySlot extends TimeSpan {
  id: number;
  day: string;
  capacity: number;
  book_by: Instant;
}

/** What decides whose slots an order has. */
export interface SlotUser {
  /** The service areas that its drop-off lies in, oldest first. */
  areaIds: readonly number[];
  serviceId: number | null;
}

/** An empty list is every service. */
export const shareService = (a: readonly number[], b: readonly number[]): boolean =>
  a.length === 0 || b.length === 0 || a.some((id) => b.includes(id));

/** Null where it needs no slot that day. An empty list means that it needs one, and there is none. */
export function slotsOn(
  day: string,
  all: readonly DeliverySlot[],
  user: SlotUser,
  zone: string,
): DaySlot[] | null {
  const inForce = all.filter(
    (each) => (each.day ?? day) === day && shareService(each.service_ids, [user.serviceId ?? 0]),
  );
  const hasOwn = (id: number): boolean => inForce.some(({ service_area_id }) => service_area_id === id);
  const areaId = user.areaIds.find(hasOwn) ?? null;
  const own = inForce.filter(({ service_area_id }) => service_area_id === areaId);
  if (own.length === 0) return null;

  const dated = own.filter((each) => each.day);
  const isReplaced = ({ starts, ends }: DeliverySlot): boolean =>
    dated.some((each) => each.starts === starts && each.ends === ends);
  const weekly = own.filter((each) => each.weekdays.includes(weekdayOf(day)) && !isReplaced(each));
  return [...dated, ...weekly]
    .map(({ id, starts, ends, capacity, notice_minutes }) => {
      const span = spanOn(day, starts, ends, zone);
      const book_by =
        notice_minutes === null
          ? later(span.start_at, addMinutes(span.end_at, -LAST_MINUTES))
          : addMinutes(span.start_at, -notice_minutes);
      return { ...span, id, day, capacity, book_by };
    })
    .sort(byStart);
}

/** An order counts in the shortest slot that holds its window. So nothing but its window says which it has. */
export const slotHolding = (slots: readonly DaySlot[] | null, window: TimeSpan): DaySlot | undefined =>
  slots?.filter((slot) => holds(slot, window)).sort((a, b) => lengthOf(a) - lengthOf(b))[0];

/** Those that meet `asked`: one that holds it first, then by how much of the slot it covers, then the earliest. */
export function slotsMeeting(
  slots: readonly DaySlot[],
  asked: TimeSpan,
): { slot: DaySlot; window: TimeSpan }[] {
  const fit = (slot: DaySlot, window: TimeSpan): number =>
    holds(slot, asked) ? 2 : lengthOf(window) / lengthOf(slot);
  return slots
    .flatMap((met) => {
      const window = sharedBy(met, asked);
      return window ? { slot: slotHolding(slots, window) ?? met, window, fit: fit(met, window) } : [];
    })
    .sort((a, b) => b.fit - a.fit);
}

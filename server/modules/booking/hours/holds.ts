import type { Instant } from '../../../../domain/time/instants.ts';
import type { Work } from '../../platform/work/work.ts';
import type { OrderDraft } from '../orders/draftOrder.ts';
import { placeTaker } from './keepHours.ts';

/** Keeps the draft's place in its slot, if it has one. Gives the hold's id. */
export async function holdPlace(work: Work, draft: OrderDraft, held_until: Instant): Promise<number | null> {
  const { slotPlace, input } = draft;
  if (!slotPlace?.trip.location) return null;
  await placeTaker(work)(slotPlace);
  const { trip, slot } = slotPlace;
  const hold = work.db.insertInto('slot_holds').values({
    city_id: trip.city.id,
    service_id: trip.serviceId,
    location: slotPlace.trip.location,
    window_start_at: input.window_start_at ?? slot.start_at,
    window_end_at: input.window_end_at ?? slot.end_at,
    held_until,
  });
  return (await hold.returning('id').executeTakeFirstOrThrow()).id;
}

export async function releaseHold({ db }: Work, id: number | null): Promise<void> {
  if (id) await db.deleteFrom('slot_holds').where('id', '=', id).execute();
}

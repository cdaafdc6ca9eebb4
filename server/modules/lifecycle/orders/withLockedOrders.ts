import { keyedById, nth } from '../../../../domain/collections/lists.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { withAccepted } from '../../platform/refusals/outcomes.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockFreeOrders, lockOrders } from './orderRows.ts';

/** The places in `ids`, in turns. No turn has one order twice, or two orders of a booking. */
function turnsOf(ids: readonly number[], orders: ReadonlyMap<number, OrderRow>): number[][] {
  const turns: number[][] = [];
  const seen = new Map<string, number>();
  for (const [place, id] of ids.entries()) {
    const bookingId = orders.get(id)?.booking_id;
    const key = bookingId ? `booking ${bookingId}` : `order ${id}`;
    const turn = seen.get(key) ?? 0;
    seen.set(key, turn + 1);
    if (!turns[turn]?.push(place)) turns[turn] = [place];
  }
  return turns;
}

/**
 * Runs a command on many orders together, and leaves each as running it on one after another would. An order may have
 * followed another of its booking by then, so it waits for a later turn and is read again.
 */
export async function withLockedOrders<T>(
  work: Work,
  ids: readonly number[],
  command: (orders: OrderRow[]) => Promise<Outcome<T>[]>,
  alreadyLocked?: readonly OrderRow[],
): Promise<Outcome<T>[]> {
  const outcomes: Outcome<T>[] = [];
  const atFirst = alreadyLocked ? keyedById(alreadyLocked) : await lockOrders(work, ids);
  for (const [turn, places] of turnsOf(ids, atFirst).entries()) {
    const turnIds = places.map((place) => nth(ids, place));
    const locked = turn === 0 ? atFirst : await lockOrders(work, turnIds);
    const found = turnIds.map((id) => locked.get(id) ?? notFound('order_not_found'));
    for (const [index, outcome] of (await withAccepted(found, command)).entries())
      outcomes[nth(places, index)] = outcome;
  }
  return outcomes;
}

/** The same for a duty, which leaves out those that another transaction holds. */
export async function withFreeOrders<T>(
  work: Work,
  ids: readonly number[],
  command: (orders: OrderRow[]) => Promise<Outcome<T>[]>,
): Promise<Outcome<T>[]> {
  const free = keyedById(await lockFreeOrders(work, ids));
  return withLockedOrders(
    work,
    ids.filter((id) => free.has(id)),
    command,
    [...free.values()],
  );
}

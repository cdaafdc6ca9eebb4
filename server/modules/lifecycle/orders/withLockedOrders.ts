import { keyedById, nth } from '../../../../domain/collections/lists.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { withAccepted } from '../../platform/refusals/outcomes.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { changing } from '../runs/change.ts';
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
 * followed another of its booking by then, so it waits for a later turn and is read again. `command` writes with
 * the `turn` that it is given.
 */
export async function withLockedOrders<T>(
  work: Work,
  ids: readonly number[],
  command: (orders: OrderRow[], turn: Work) => Promise<Outcome<T>[]>,
  alreadyLocked?: readonly OrderRow[],
): Promise<Outcome<T>[]> {
  const outcomes: Outcome<T>[] = [];
  const atFirst = alreadyLocked ? keyedById(alreadyLocked) : await lockOrders(work, ids);
  const turns = turnsOf(ids, atFirst);
  async function takeTurns(each: Work): Promise<void> {
    for (const [turn, places] of turns.entries()) {
      const turnIds = places.map((place) => nth(ids, place));
      const locked = turn === 0 ? atFirst : await lockOrders(each, turnIds);
      const found = turnIds.map((id) => locked.get(id) ?? notFound('order_not_found'));
      const results = await withAccepted(found, (orders) => command(orders, each));
      for (const [index, outcome] of results.entries()) outcomes[nth(places, index)] = outcome;
    }
  }
  // A booking takes a turn for each drop, and its run is settled once, after the last.
  await (turns.length > 1 ? changing(work, takeTurns) : takeTurns(work));
  return outcomes;
}

/** The same for a duty, which leaves out those that another transaction holds. */
export async function withFreeOrders<T>(
  work: Work,
  ids: readonly number[],
  command: (orders: OrderRow[], turn: Work) => Promise<Outcome<T>[]>,
): Promise<Outcome<T>[]> {
  const free = keyedById(await lockFreeOrders(work, ids));
  return withLockedOrders(
    work,
    ids.filter((id) => free.has(id)),
    command,
    [...free.values()],
  );
}

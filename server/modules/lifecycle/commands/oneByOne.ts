import { sql } from 'kysely';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { attemptEach } from '../../platform/refusals/outcomes.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockDrivers } from '../drivers/driverState.ts';
import { lockOrders } from '../orders/orderRows.ts';
import { changing } from '../runs/change.ts';

async function orUndo<T>({ db }: Work, command: () => Promise<T>): Promise<T> {
  await sql`savepoint before_order`.execute(db);
  return command().catch(async (error: unknown) => {
    if (error instanceof Refusal) await sql`rollback to savepoint before_order`.execute(db);
    throw error;
  });
}

/**
 * A batch of a command that takes one order, and may refuse after it has written. A refusal undoes that order alone.
 * The orders, their drivers and `otherDriverIds` are locked first, and the runs last, so two batches take turns.
 */
export async function oneByOne<T>(
  work: Work,
  orderIds: readonly number[],
  command: (work: Work, orderId: number) => Promise<T>,
  otherDriverIds: readonly number[] = [],
): Promise<Outcome<T>[]> {
  const orders = [...(await lockOrders(work, orderIds)).values()];
  await lockDrivers(work, [...orders.flatMap(({ user_id }) => user_id ?? []), ...otherDriverIds]);
  return changing(work, (change) => attemptEach(orderIds, (id) => orUndo(change, () => command(change, id))));
}

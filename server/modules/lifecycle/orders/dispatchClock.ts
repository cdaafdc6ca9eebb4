import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { isAnyOf, json } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

// `dispatch_at` is when an order next needs dispatch: its release, the end of its offers, or any time past while
// it waits for a driver. Dispatch's own bookkeeping is no edit, so it leaves the order's version alone.

export const isDue = ({ now }: Reading, { dispatch_at }: OrderRow): boolean =>
  dispatch_at !== null && dispatch_at <= now;

/** Null is never: the order waits for a person. */
export async function setDispatchTime(
  { db }: Work,
  orderIds: readonly number[],
  dispatch_at: Instant | null,
): Promise<void> {
  await db.updateTable('orders').set({ dispatch_at }).where(isAnyOf('id', orderIds)).execute();
}

interface WantedRound {
  id: number;
  version: number;
  most_rounds: number;
  expires_at: Instant;
}

export interface StartedRound {
  id: number;
  round: number;
  expires_at: Instant;
}

/** Starts the next round of offers of each order that is still at `version`. One that a command holds is changing. */
export async function startRounds(work: Work, wanted: readonly WantedRound[]): Promise<StartedRound[]> {
  const { rows } = await sql<StartedRound>`
    with unchanged as (
      select wanted.id, expires_at
      from jsonb_to_recordset(${json(wanted)}) as wanted (id int, version int, most_rounds int, expires_at timestamptz)
      join orders on orders.id = wanted.id
      where orders.version = wanted.version and dispatch_at <= ${work.now} and dispatch_round < most_rounds
        and ${isAnyOf('orders.id', idsOf(wanted))}
      for no key update of orders skip locked
    )
    update orders set dispatch_at = expires_at, dispatch_round = dispatch_round + 1
    from unchanged where orders.id = unchanged.id
    returning orders.id, dispatch_round as round, expires_at`.execute(work.db);
  return rows;
}

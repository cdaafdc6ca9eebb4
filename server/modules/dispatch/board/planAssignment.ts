import { idsOf, keyedById } from '../../../../domain/collections/lists.ts';
import type { Assignment, SeenOrder } from '../../../../domain/dispatch/board.ts';
import type { Obstacle } from '../../../../domain/dispatch/reasons.ts';
import { canMove } from '../../../../domain/orders/lifecycle.ts';
import { fullName, isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { alsoCarrying, type Candidate, obstacles } from '../../../planning/eligibility.ts';
import type { RoundDriver, WaitingOrder } from '../../../planning/rounds/model.ts';
import { isSeen } from '../../platform/records/readRecords.ts';
import { conflict, invalid, notFound, type Refusal } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadRoundDrivers } from '../matching/loadRound.ts';
import { loadWaitingOrders } from '../matching/waitingOrders.ts';

export interface OrderRefusal {
  id: number;
  refusal: Refusal;
}

export interface PlannedOrder {
  row: OrderRow;
  waiting: WaitingOrder;
  broken: Obstacle[];
}

/** Names the order's driver and, if a person chose them, that person. */
export async function whoWon({ db }: Reading, { id, number, user_id }: OrderRow): Promise<Refusal> {
  const { driver } = await db
    .selectFrom('users')
    .select(fullName('users').as('driver'))
    .where('id', '=', user_id)
    .executeTakeFirstOrThrow();
  const choice = await db
    .selectFrom('order_events')
    .select(['origin', 'actor_name'])
    .where('order_id', '=', id)
    .where('order_status', '=', 'assigned')
    .orderBy('id', 'desc')
    .executeTakeFirst();
  return choice?.origin === 'web' && choice.actor_name
    ? conflict('board_given', { number, driver, by: choice.actor_name })
    : conflict('board_taken', { number, driver });
}

async function refusalOf(
  reading: Reading,
  row: OrderRow,
  seen: SeenOrder,
  driverId: number | null,
): Promise<Refusal | null> {
  const { number } = row;
  if (row.ended_at) return conflict('board_ended', { number });
  if (row.user_id !== null && row.user_id !== seen.user_id) return whoWon(reading, row);
  if (row.user_id === driverId) return null;
  if (!canMove(row, driverId ? 'assigned' : 'open')) return conflict('board_collected', { number });
  return driverId && !row.located ? conflict('board_not_located', { number }) : null;
}

/** Parts the orders that can move from those that cannot. One that is there already is neither. */
export async function sortOut(
  reading: Reading,
  rows: ReadonlyMap<number, OrderRow>,
  { orders, driver_id }: Assignment,
): Promise<{ moving: OrderRow[]; refused: OrderRefusal[] }> {
  const moving: OrderRow[] = [];
  const refused: OrderRefusal[] = [];
  for (const seen of keyedById(orders).values()) {
    const row = rows.get(seen.id);
    const refusal = row ? await refusalOf(reading, row, seen, driver_id) : notFound('order_not_found');
    if (refusal) refused.push({ id: seen.id, refusal });
    else if (row && row.user_id !== driver_id) moving.push(row);
  }
  return { moving, refused };
}

export async function refuseUnseenDriver(reading: Reading, id: number): Promise<void> {
  if (!(await isSeen(reading, 'users', id))) throw invalid({ driver_id: 'no_such_record' });
}

export async function loadDriver(reading: Reading, id: number): Promise<RoundDriver> {
  const [driver] = await loadRoundDrivers(reading, [id]);
  if (!driver) throw invalid({ driver_id: 'not_a_driver' });
  return driver;
}

/** The rules that each order breaks, once the driver carries those before it. A booking is judged as one. */
export async function judgeOrders(
  reading: Reading,
  driver: Candidate,
  rows: readonly OrderRow[],
): Promise<PlannedOrder[]> {
  const loaded = keyedById(await loadWaitingOrders(reading, isAnyOf('id', idsOf(rows))));
  let laden = driver;
  const bookings = new Set<number>();
  return rows.flatMap((row) => {
    const waiting = loaded.get(row.id);
    if (!waiting) return [];
    if (row.booking_id && bookings.has(row.booking_id)) return { row, waiting, broken: [] };
    if (row.booking_id) bookings.add(row.booking_id);
    const broken = obstacles(laden, waiting.demand);
    laden = alsoCarrying(laden, waiting.demand);
    return { row, waiting, broken };
  });
}

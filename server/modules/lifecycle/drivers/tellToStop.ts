import { sql } from 'kysely';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

interface DriverOnOrder {
  order_id: number;
  user_id: number;
}

/** Who still has a stop to make for the order, or for the rest of its booking. */
function driversOn({ db }: Reading, { id, booking_id }: OrderRow): Promise<DriverOnOrder[]> {
  const orderIds = sql`array(select ${id}::int union select id from orders where booking_id = ${booking_id})`;
  return db
    .selectFrom('jobs')
    .select(['order_id', 'user_id'])
    .distinct()
    .where(sql<boolean>`order_id = any(${orderIds}) and status = 'pending' and user_id is not null`)
    .$narrowType<{ user_id: number }>()
    .execute();
}

/** Runs `record`, which is something that `driverId` did. Any other driver who loses an order by it gets a notice. */
export async function tellingOthersToStop<T>(
  work: Work,
  order: OrderRow,
  driverId: number,
  record: () => Promise<T>,
): Promise<T> {
  const others = (await driversOn(work, order)).filter(({ user_id }) => user_id !== driverId);
  const result = await record();
  if (others.length === 0) return result;
  const keyOf = ({ order_id, user_id }: DriverOnOrder): string => `${order_id} ${user_id}`;
  const still = new Set((await driversOn(work, order)).map(keyOf));
  const notice = { kind: 'stop', search_text: '', created_at: work.now, updated_at: work.now } as const;
  const told = others.filter((each) => !still.has(keyOf(each))).map((each) => ({ ...each, ...notice }));
  if (told.length > 0) await work.db.insertInto('notifications').values(told).execute();
  return result;
}

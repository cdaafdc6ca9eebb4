import { sql } from 'kysely';
import type { DriverDay } from '../../../../domain/field/driverDay.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import type { Reading } from '../../platform/work/work.ts';

/** Longer than a shift. */
const SHOWN_MINUTES = 12 * 60;

/** Orders that another driver's step has taken from this one, unless they have been given them again. */
export function stopNoticesFor({ db, now }: Reading, driverId: number): Promise<DriverDay['stop_notices']> {
  return db
    .selectFrom('notifications')
    .innerJoin('orders', 'orders.id', 'notifications.order_id')
    .select(['notifications.id', 'number'])
    .where('notifications.user_id', '=', driverId)
    .where('kind', '=', 'stop')
    .where('notifications.created_at', '>', addMinutes(now, -SHOWN_MINUTES))
    .where(
      sql<boolean>`not exists (select from jobs where order_id = orders.id and user_id = ${driverId} and status = 'pending')`,
    )
    .orderBy('notifications.id')
    .execute();
}

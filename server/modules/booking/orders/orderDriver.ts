import type { Order } from '../../../../domain/entities/order.ts';
import type { OrderEvent } from '../../../../domain/orders/events.ts';
import { hasEnded, isWaiting } from '../../../../domain/orders/lifecycle.ts';
import type { OrderDriver, TrailPoint } from '../../../../domain/orders/parts.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { fullName } from '../../../db/expressions.ts';
import { drivingAt } from '../../firm/vehicles/driving.ts';
import { eventsOf } from '../../lifecycle/events/events.ts';
import type { Reading } from '../../platform/work/work.ts';

const MOST_POSITIONS = 20_000;

export async function driverOf({ db, now }: Reading, order: Order): Promise<OrderDriver | null> {
  const driver = await db
    .selectFrom('users')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .innerJoinLateral(drivingAt(order.ended_at ?? now), (join) => join.onTrue())
    .select(['id', fullName('users').as('name'), 'mobile', 'driving.transport_type', 'recorded_at'])
    .where('id', '=', order.user_id)
    .executeTakeFirst();
  return driver ? { ...driver, recorded_at: order.live ? driver.recorded_at : null } : null;
}

interface Spell {
  driverId: number;
  from: Instant;
  to?: Instant;
}

/** Who had the order, and when. */
function spellsIn(events: readonly OrderEvent[]): Spell[] {
  const spells: Spell[] = [];
  for (const { event_type, order_status: status, details, occurred_at } of events) {
    const driverId = status && typeof details.driver_id === 'number' ? details.driver_id : null;
    const isOver =
      driverId || event_type === 'returned' || (status && (isWaiting(status) || hasEnded(status)));
    const current = spells.at(-1);
    if (current && isOver) current.to ??= occurred_at;
    if (driverId) spells.push({ driverId, from: occurred_at });
  }
  return spells;
}

/** Where its drivers were while they had the order, and at no other time. */
export async function positionsOf(reading: Reading, order: Order): Promise<TrailPoint[]> {
  const spells = spellsIn(await eventsOf(reading, order.id));
  return reading.db
    .selectFrom('positions')
    .select(['user_id', 'lat', 'lng', 'accuracy', 'recorded_at'])
    .where(({ or, and, eb, between }) =>
      or(
        spells.map(({ driverId, from, to }) =>
          and([eb('user_id', '=', driverId), between('recorded_at', from, to ?? reading.now)]),
        ),
      ),
    )
    .orderBy('recorded_at')
    .limit(MOST_POSITIONS)
    .execute();
}

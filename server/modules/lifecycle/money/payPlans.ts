import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import { groupBy } from '../../../../domain/collections/lists.ts';
import type { DriverWork } from '../../../../domain/money/ledger/facts.ts';
import { payFor, payToCome } from '../../../../domain/money/ledger/pay.ts';
import type { PayPlan } from '../../../../domain/money/payPlans.ts';
import { planOn, planPay } from '../../../../domain/money/payPlans.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';

/** By driver, oldest first. */
export async function payPlansOf(
  { db }: Reading,
  driverIds: readonly number[],
): Promise<(driverId: number) => PayPlan[]> {
  const plans = await db
    .selectFrom('pay_plans')
    .selectAll()
    .where(isAnyOf('user_id', driverIds))
    .orderBy(sql`starts_on nulls first`)
    .execute();
  const byDriver = groupBy(plans, ({ user_id }) => user_id);
  return (driverId) => byDriver.get(driverId)?.map(({ user_id: _, ...plan }) => plan) ?? [];
}

export type WorkOf = (order: Pick<OrderRow, 'distance'>, driverId: number, day: string) => DriverWork;

/** Gives a function that says what one of these drivers' work on an order earns, by their plan of that day. */
export async function workRater(reading: Reading, driverIds: readonly number[]): Promise<WorkOf> {
  const plansOf = await payPlansOf(reading, driverIds);
  // Only pay by distance has a unit, and the rest are spared the query.
  const hasUnit = driverIds.flatMap(plansOf).some(({ pay_basis }) => pay_basis === 'distance');
  const unit = hasUnit ? (await settingsFor(reading)).rate_distance_unit : 'miles';
  return ({ distance }, driver_id, day) => {
    const plan = planOn(plansOf(driver_id), day);
    return {
      driver_id,
      day,
      plan_pay: planPay(plan, distance ?? 0, unit),
      failed_attempt_percent: plan.failed_attempt_percent,
    };
  };
}

/** The local day on which an order that has yet to be delivered is likely to be. */
export const dayOfWork = ({ now }: Reading): RawBuilder<string> =>
  sql`greatest(orders.day, (${now}::timestamptz at time zone (select time_zone from cities where id = orders.city_id))::date)`;

export interface DriversPay {
  /** For delivering it from here on. */
  toCome: number;
  /** With what it has paid them already. */
  inAll: number;
}

/** By order, what it pays this driver. One that waits for a driver is reckoned as if they took it. */
export async function payOfOrders(
  reading: Reading,
  driverId: number,
  orderIds: readonly number[],
): Promise<Map<number, DriversPay>> {
  const workOf = await workRater(reading, [driverId]);
  const orders = await reading.db
    .selectFrom('orders')
    .select(['id', 'user_id', 'distance', 'via_place_id', 'money_facts'])
    .select(dayOfWork(reading).as('day'))
    .where(isAnyOf('id', orderIds))
    .execute();
  return new Map(
    orders.map((order) => {
      const { plan_pay } = workOf(order, driverId, order.day);
      // Whoever takes it to a warehouse makes no drop.
      const isToDeliver = (order.user_id ?? driverId) === driverId && !order.via_place_id;
      const toCome = order.via_place_id ? 0 : payToCome(order.money_facts, plan_pay);
      return [order.id, { toCome, inAll: payFor(order.money_facts, driverId, plan_pay, isToDeliver) }];
    }),
  );
}

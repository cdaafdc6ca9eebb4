import { groupBy, idsOf, valueAt } from '../../../../domain/collections/lists.ts';
import type { DistanceUnit } from '../../../../domain/geo/points.ts';
import type { PayPlan } from '../../../../domain/money/payPlans.ts';
import { planPay } from '../../../../domain/money/payPlans.ts';
import { sumOf } from '../../../../domain/money/pricing.ts';
import type { MoneyLine, MoneyReason } from '../../../../domain/orders/moneyLines.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { jobsOfAll, mainJob } from '../goods/jobs.ts';
import type { Posting } from './money.ts';
import { postMoney } from './money.ts';

type Carried = Pick<OrderRow, 'id' | 'distance'>;

/** The lines that a plan takes the place of. Extras and handovers stay beside it. */
const FOR_THE_TRIP: MoneyReason[] = ['delivery', 'distance', 'pay_plan'];

export function payPlanOf({ db }: Reading, driverId: number): Promise<PayPlan> {
  return db
    .selectFrom('users')
    .select(['pay_basis', 'pay_rate'])
    .where('id', '=', driverId)
    .executeTakeFirstOrThrow();
}

/** Only pay by distance has a unit, and the rest are spared the query. */
const rateUnit = async (reading: Reading, { pay_basis }: PayPlan): Promise<DistanceUnit> =>
  pay_basis === 'distance' ? (await settingsFor(reading)).rate_distance_unit : 'miles';

function payLinesOf({ db }: Reading, orderIds: readonly number[]): Promise<MoneyLine[]> {
  return db
    .selectFrom('money_lines')
    .selectAll()
    .where(isAnyOf('order_id', orderIds))
    .where('kind', '=', 'pay')
    .execute();
}

/** What the plan adds to an order's pay lines, or takes off. Pay that the office has set by hand stands. */
function changeUnder(
  plan: PayPlan,
  unit: DistanceUnit,
  { distance }: Carried,
  lines: readonly MoneyLine[],
): number {
  const total = (reasons: MoneyReason[]): number =>
    sumOf(lines.filter(({ reason }) => reasons.includes(reason)));
  if (lines.some(({ reason }) => reason === 'adjustment')) return 0;
  const pay = planPay(plan, distance ?? 0, unit);
  return pay === null ? -total(['pay_plan']) : pay - total(FOR_THE_TRIP);
}

/** An order is priced before it has a driver, so a plan takes effect on delivery. */
export async function postPlanPay(work: Work, driverId: number, orders: readonly OrderRow[]): Promise<void> {
  const plan = await payPlanOf(work, driverId);
  const unit = await rateUnit(work, plan);
  const lines = groupBy(await payLinesOf(work, idsOf(orders)), ({ order_id }) => order_id);
  const due = orders
    .map((order) => ({ order, amount: changeUnder(plan, unit, order, lines.get(order.id) ?? []) }))
    .filter(({ amount }) => amount !== 0);
  if (due.length === 0) return;

  const jobs = await jobsOfAll(work, idsOf(orders));
  const postings = due.map(({ order, amount }): Posting => {
    const job_id = mainJob(valueAt(jobs, order.id), 'delivery').id;
    return { order, lines: [{ kind: 'pay', reason: 'pay_plan', amount, job_id }] };
  });
  await postMoney(work, postings);
}

/** The orders with the pay that this driver would get for them. */
export async function asPaidTo<O extends Carried & Pick<OrderRow, 'price_for_driver'>>(
  reading: Reading,
  driverId: number,
  orders: O[],
): Promise<O[]> {
  const plan = await payPlanOf(reading, driverId);
  if (!plan.pay_basis) return orders;
  const lines = await payLinesOf(reading, idsOf(orders));
  const unit = await rateUnit(reading, plan);
  return orders.map((order) => {
    const own = lines.filter(({ order_id }) => order_id === order.id);
    return {
      ...order,
      price_for_driver: (order.price_for_driver ?? 0) + changeUnder(plan, unit, order, own),
    };
  });
}

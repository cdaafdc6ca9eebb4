import { sql } from 'kysely';
import type * as z from 'zod';
import { chunksOf, idsOf } from '../../../../domain/collections/lists.ts';
import type { DriverWork } from '../../../../domain/money/ledger/facts.ts';
import type { payPlanInput } from '../../../../domain/money/payPlanInput.ts';
import type { PayPlan } from '../../../../domain/money/payPlans.ts';
import { planOn } from '../../../../domain/money/payPlans.ts';
import { addDays } from '../../../../domain/time/localTime.ts';
import { json } from '../../../db/expressions.ts';
import { users } from '../../firm/users/rules.ts';
import { todayIn } from '../../platform/records/region.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import type { Change } from '../runs/change.ts';
import { changing } from '../runs/change.ts';
import type { Note } from './noteFacts.ts';
import { lockFacts, saveNotes } from './noteFacts.ts';
import { payPlansOf, workRater } from './payPlans.ts';

/** Further back, the statements are long paid, and there is too much work to pay again in one go. */
const MOST_DAYS_BACK = 100;
const ORDERS_AT_ONCE = 500;

/** The orders that the driver may have worked on since `from`. Two days' margin covers any time zone. */
async function workedOnSince({ db }: Work, driver_id: number, from: string): Promise<number[]> {
  const isTheirs = sql`(money_facts @> ${json({ attempts: [{ driver_id }] })} or money_facts @> ${json({ handovers: [{ driver_id }] })})`;
  const { rows } = await sql<{ id: number }>`
    select id from orders where ended_at >= ${from}::date - 2 and ${isTheirs}
    union all select id from orders where live and ended_at is null and ${isTheirs} order by id`.execute(db);
  return idsOf(rows);
}

async function payAgain(change: Change, driverId: number, from: string): Promise<void> {
  const workOf = await workRater(change, [driverId]);
  for (const ids of chunksOf(await workedOnSince(change, driverId, from), ORDERS_AT_ONCE)) {
    const notes = [...(await lockFacts(change, ids)).values()].map((order): Note => {
      const rated = <W extends DriverWork>(work: W): W =>
        work.driver_id === driverId && work.day >= from
          ? { ...work, ...workOf(order, driverId, work.day) }
          : work;
      const { attempts, handovers } = order.money_facts;
      return {
        order,
        cause: 'pay_plan',
        facts: { ...order.money_facts, attempts: attempts.map(rated), handovers: handovers.map(rated) },
      };
    });
    await saveNotes(change, notes);
  }
}

/** It takes the place of every plan from its first day on, and work done since is paid by it. */
async function savePlan(work: Work, user_id: number, plan: PayPlan): Promise<void> {
  const { db } = work;
  await db
    .deleteFrom('pay_plans')
    .where('user_id', '=', user_id)
    .where('starts_on', '>=', plan.starts_on)
    .execute();
  await db
    .insertInto('pay_plans')
    .values({ ...plan, user_id })
    .execute();
  const from = plan.starts_on;
  if (from) await changing(work, (change) => payAgain(change, user_id, from));
}

/** A user's `pay_basis` and `pay_rate` are those of their latest plan. To change them starts a plan today. */
export const paidUsers: typeof users = {
  ...users,
  async afterSave(work, saved, before) {
    await users.afterSave?.(work, saved, before);
    const { id, pay_basis, pay_rate } = saved;
    if (pay_basis === (before?.pay_basis ?? null) && pay_rate === (before?.pay_rate ?? null)) return;
    const today = await todayIn(work, saved.city_id);
    const current = planOn((await payPlansOf(work, [id]))(id), today);
    await savePlan(work, id, { ...current, pay_basis, pay_rate, starts_on: before ? today : null });
  },
};

export async function startPayPlan(
  work: Work,
  driverId: number,
  input: z.output<typeof payPlanInput>,
): Promise<PayPlan> {
  const terms = {
    pay_basis: input.pay_basis ?? null,
    pay_rate: input.pay_basis ? (input.pay_rate ?? null) : null,
  };
  const driver = await updateRecord(work, users, driverId, terms);
  if (driver.user_type !== 'driver') throw invalid({ id: 'not_a_driver' });
  if (input.starts_on < addDays(await todayIn(work, driver.city_id), -MOST_DAYS_BACK))
    throw invalid({ starts_on: ['too_far_back', { limit: MOST_DAYS_BACK }] });
  const plan = {
    ...terms,
    starts_on: input.starts_on,
    failed_attempt_percent: input.failed_attempt_percent ?? 100,
  };
  await savePlan(work, driverId, plan);
  return plan;
}

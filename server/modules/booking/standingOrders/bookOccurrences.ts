import { sql } from 'kysely';
import type { Occurrence } from '../../../../domain/booking/standingOrders.ts';
import { isWantedOn, occurrencesOf } from '../../../../domain/booking/standingOrders.ts';
import type { StandingOrder } from '../../../../domain/entities/standingOrder.ts';
import { repeatedFields, standingOrder } from '../../../../domain/entities/standingOrder.ts';
import type { OrderInput } from '../../../../domain/orders/input.ts';
import { orderInput } from '../../../../domain/orders/input.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { log } from '../../../runtime/log.ts';
import { lockRecord } from '../../platform/records/readRecords.ts';
import { regionOf } from '../../platform/records/region.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { describeFailure } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { asSystem, transact } from '../../platform/work/work.ts';
import { createOrder } from '../orders/createOrders.ts';

/** Today and tomorrow, so that tomorrow's work can be planned today. */
const DAYS_AHEAD = 2;

export function orderOf(standing: StandingOrder, job_at?: Instant): OrderInput {
  const repeated = Object.entries(standing).filter(([name]) => name in repeatedFields);
  return parse(orderInput, { ...Object.fromEntries(repeated), job_at });
}

export async function zoneOf(from: Reading, { city_id }: StandingOrder): Promise<string> {
  return (await regionOf(from, city_id)).time_zone ?? 'UTC';
}

/** A time that passed while the server was down is still booked that day. One that passed before the last edit is not. */
const dueOf = (standing: StandingOrder, zone: string, now: Instant): Occurrence[] =>
  occurrencesOf(standing, zone, localDay(now, zone), DAYS_AHEAD).filter(
    ({ day, job_at }) => isWantedOn(standing, day) && job_at >= standing.updated_at,
  );

/** The caller holds the standing order's lock, so a second server waits and then finds the days booked. */
export async function bookDue(work: Work, standing: StandingOrder): Promise<void> {
  const { db } = work;
  for (const { day, job_at } of dueOf(standing, await zoneOf(work, standing), work.now)) {
    const key = { standing_order_id: standing.id, day };
    if (
      await db
        .selectFrom('standing_occurrences')
        .select('day')
        .where((row) => row.and(key))
        .executeTakeFirst()
    )
      continue;
    const order = await createOrder(asSystem(work), standing.company_id, {
      ...orderOf(standing, job_at),
      metadata: { standing_order_id: standing.id },
    });
    await db
      .insertInto('standing_occurrences')
      .values({ ...key, order_id: order.id })
      .execute();
  }
}

async function noteError(work: Work, { id, last_error }: StandingOrder, error: string | null): Promise<void> {
  if (error === last_error) return;
  await work.db.updateTable('standing_orders').set({ last_error: error }).where('id', '=', id).execute();
  work.announce('standing_orders', id);
}

export async function bookStandingOrders(app: App): Promise<void> {
  const now = app.clock();
  const running = await app.db
    .selectFrom('standing_orders')
    .innerJoin('cities', 'cities.id', 'city_id')
    .selectAll('standing_orders')
    .select('time_zone')
    .select(
      sql<string[]>`array(select day from standing_occurrences
        where standing_order_id = standing_orders.id
          and day >= (${now}::timestamptz at time zone time_zone)::date::text order by day limit ${DAYS_AHEAD})`.as(
        'booked',
      ),
    )
    .where('paused', '=', false)
    .execute();
  for (const each of running) {
    if (dueOf(each, each.time_zone, now).every(({ day }) => each.booked.includes(day))) continue;
    await transact(app, null, async (work) => {
      await bookDue(work, await lockRecord<StandingOrder>(work, standingOrder, each.id));
      await noteError(work, each, null);
    }).catch((error: unknown) => {
      if (!(error instanceof Refusal))
        log.error({ err: error }, 'A standing order failed and will be tried again');
      return transact(app, null, (work) => noteError(work, each, describeFailure(error)));
    });
  }
}

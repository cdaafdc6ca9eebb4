import { planPay } from '../../../../domain/money/payPlans.ts';
import { driverPrice } from '../../../../domain/money/pricing.ts';
import type { Job, Parcel } from '../../../../domain/orders/parts.ts';
import { fullName } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { distanceBetween } from '../../geo/travel/legs.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { logEvent } from '../events/events.ts';
import { addMoneyLines } from '../money/money.ts';
import { payPlanOf } from '../money/payPlans.ts';
import { giveJobsTo } from '../runs/giveJobsTo.ts';
import { jobsOf, mainJob, pendingJobs } from './jobs.ts';

export type Holder = Pick<Parcel, 'holder' | 'holder_place_id' | 'holder_user_id'>;

export const CUSTOMER: Holder = { holder: 'customer', holder_place_id: null, holder_user_id: null };
export const driverHolder = (id: number): Holder => ({
  holder: 'driver',
  holder_place_id: null,
  holder_user_id: id,
});
export const siteHolder = (id: number | null): Holder => ({
  holder: 'site',
  holder_place_id: id,
  holder_user_id: null,
});

export async function handParcelsTo(work: Work, orderId: number, holder: Holder): Promise<void> {
  await work.db.updateTable('parcels').set(holder).where('order_id', '=', orderId).execute();
}

/** The driver who has the goods, who after a reset or before a handover is not the order's driver. */
export async function carrierOf({ db }: Reading, orderId: number): Promise<number | null> {
  const carried = db
    .selectFrom('parcels')
    .select('holder_user_id')
    .where('order_id', '=', orderId)
    .where('holder', '=', 'driver');
  return (await carried.executeTakeFirst())?.holder_user_id ?? null;
}

function addLeg(work: Work, leg: Partial<Job>): Promise<Job> {
  return work.db
    .insertInto('jobs')
    .values({ ...leg, main: false })
    .returningAll()
    .executeTakeFirstOrThrow();
}

const SAME_ON_THE_WAY_BACK = [
  'order_id',
  'place_id',
  'first_name',
  'last_name',
  'phone',
  'address_line_1',
  'address_line_2',
  'postal_code',
  'location',
  'service_seconds',
] as const;

/** Whoever has the goods takes them back to where they were collected, so that no parcel is ever nowhere. */
export async function sendGoodsBack(work: Work, order: OrderRow): Promise<void> {
  const carrier = await carrierOf(work, order.id);
  const jobs = await jobsOf(work, order.id);
  if (!carrier || pendingJobs(jobs, 'return').length > 0) return;

  const pickup = mainJob(jobs, 'pickup');
  const visit = Object.fromEntries(SAME_ON_THE_WAY_BACK.map((name) => [name, pickup[name]]));
  const leg = await addLeg(work, { ...visit, kind: 'return' });
  await giveJobsTo(work, order, [leg], carrier);
  await logEvent(work, order.id, { event_type: 'return_started', job_id: leg.id });
}

/** The next driver collects the goods from the one who has them, where that driver was last seen. */
export async function arrangeHandover(work: Work, order: OrderRow, carrier: number): Promise<void> {
  const jobs = await jobsOf(work, order.id);
  const pickup = mainJob(jobs, 'pickup');
  const giver = await work.db
    .selectFrom('users')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .select([fullName('users').as('name'), 'first_name', 'last_name', 'mobile', 'location'])
    .where('id', '=', carrier)
    .executeTakeFirstOrThrow();
  const leg = await addLeg(work, {
    order_id: order.id,
    kind: 'pickup',
    first_name: giver.first_name,
    last_name: giver.last_name,
    phone: giver.mobile,
    address_line_1: giver.name,
    location: giver.location ?? pickup.location,
    service_seconds: pickup.service_seconds,
  });

  // The pay on the delivery goes to whoever makes it. The first driver is paid for the leg that they drove.
  const settings = await settingsFor(work, order);
  const { distance } = await distanceBetween(work, settings, pickup.location, leg.location);
  const pay = {
    kind: 'pay',
    reason: 'handover',
    amount:
      planPay(await payPlanOf(work, carrier), distance ?? 0, settings.rate_distance_unit) ??
      driverPrice(settings, distance ?? 0),
    job_id: pickup.id,
    user_id: carrier,
  } as const;
  await addMoneyLines(work, order, [pay]);
  await logEvent(work, order.id, {
    event_type: 'handover_arranged',
    job_id: leg.id,
    details: { driver_name: giver.name },
  });
}

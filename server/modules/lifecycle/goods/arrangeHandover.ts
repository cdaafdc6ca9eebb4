import { planPay } from '../../../../domain/money/payPlans.ts';
import { driverPrice } from '../../../../domain/money/pricing.ts';
import { fullName } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { distanceBetween } from '../../geo/travel/legs.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { logEvent } from '../events/events.ts';
import { postMoney } from '../money/money.ts';
import { payPlanOf } from '../money/payPlans.ts';
import type { Change } from '../runs/change.ts';
import { jobsOf, mainJob } from './jobs.ts';
import { addJob } from './writeJobs.ts';

/** The next driver collects the goods from the one who has them, where that driver was last seen. */
export async function arrangeHandover(change: Change, order: OrderRow, carrier: number): Promise<void> {
  const jobs = await jobsOf(change, order.id);
  const pickup = mainJob(jobs, 'pickup');
  const giver = await change.db
    .selectFrom('users')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .select([fullName('users').as('name'), 'first_name', 'last_name', 'mobile', 'location'])
    .where('id', '=', carrier)
    .executeTakeFirstOrThrow();
  const leg = await addJob(change, {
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
  const settings = await settingsFor(change, order);
  const { distance } = await distanceBetween(change, settings, pickup.location, leg.location);
  const pay = {
    kind: 'pay',
    reason: 'handover',
    amount:
      planPay(await payPlanOf(change, carrier), distance ?? 0, settings.rate_distance_unit) ??
      driverPrice(settings, distance ?? 0),
    job_id: pickup.id,
    user_id: carrier,
  } as const;
  await postMoney(change, [{ order, lines: [pay] }]);
  await logEvent(change, order.id, {
    event_type: 'handover_arranged',
    job_id: leg.id,
    details: { driver_name: giver.name },
  });
}

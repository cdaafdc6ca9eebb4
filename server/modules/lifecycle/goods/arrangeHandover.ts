import type { Obstacle } from '../../../../domain/dispatch/reasons.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { fullName } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { whereIs } from '../drivers/whereabouts.ts';
import { logEvent } from '../events/events.ts';
import { noteHandover } from '../money/handovers.ts';
import type { Change } from '../runs/change.ts';
import { jobsOf, mainJob } from './jobs.ts';
import { addJob } from './writeJobs.ts';

/** The next driver collects the goods from the one who has them, and who is paid for their part of the way. */
export async function arrangeHandover(change: Change, order: OrderRow, carrier: number): Promise<void> {
  await addHandoverLeg(change, order, carrier);
  await noteHandover(change, order, carrier, { isFresh: false });
}

/** A visit to the driver who has the goods, where they were last seen. `takerId` is for an order whose status does not name them. */
export async function addHandoverLeg(
  change: Change,
  order: OrderRow,
  carrier: number,
  takerId?: number,
  rules_passed: Obstacle[] = [],
): Promise<Job> {
  const pickup = mainJob(await jobsOf(change, order.id), 'pickup');
  const giver = await change.db
    .selectFrom('users')
    .select([fullName('users').as('name'), 'first_name', 'last_name', 'mobile'])
    .where('id', '=', carrier)
    .executeTakeFirstOrThrow();
  const leg = await addJob(change, {
    order_id: order.id,
    kind: 'pickup',
    first_name: giver.first_name,
    last_name: giver.last_name,
    phone: giver.mobile,
    address_line_1: giver.name,
    location: (await whereIs(change, carrier)) ?? pickup.location,
    service_seconds: pickup.service_seconds,
  });
  await logEvent(change, order.id, {
    event_type: 'handover_arranged',
    job_id: leg.id,
    details: {
      driver_name: giver.name,
      driver_id: takerId,
      ...(rules_passed.length > 0 && { rules_passed }),
    },
  });
  return leg;
}

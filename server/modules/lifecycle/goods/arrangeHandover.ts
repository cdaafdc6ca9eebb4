import { fullName } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { logEvent } from '../events/events.ts';
import { noteHandover } from '../money/handovers.ts';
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

  await noteHandover(change, order, carrier, { isFresh: false });
  await logEvent(change, order.id, {
    event_type: 'handover_arranged',
    job_id: leg.id,
    details: { driver_name: giver.name },
  });
}

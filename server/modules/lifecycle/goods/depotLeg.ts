import type { Place } from '../../../../domain/entities/place.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { jobsOf, pendingJobs, releaseJobs } from './jobs.ts';

export function jobAt(site: Place): Partial<Job> {
  const { id, name, email, address_line_1, address_line_2, postal_code, location } = site;
  const contact = { first_name: name, email, phone: site.phone ?? site.mobile };
  return { place_id: id, ...contact, address_line_1, address_line_2, postal_code, location };
}

async function pendingLegs(work: Work, order: OrderRow): Promise<Job[]> {
  const returns = pendingJobs(await jobsOf(work, order.id), 'return');
  return returns.filter(({ place_id }) => place_id === order.via_place_id);
}

/** On its way in, an order's driver hands it over at the warehouse as they would a return. */
export async function depotLeg(work: Work, order: OrderRow, service_seconds: number): Promise<Job> {
  const [leg] = await pendingLegs(work, order);
  if (leg) return leg;
  const site = work.db.selectFrom('places').selectAll().where('id', '=', order.via_place_id);
  const visit = jobAt(await site.executeTakeFirstOrThrow());
  return work.db
    .insertInto('jobs')
    .values({ ...visit, order_id: order.id, kind: 'return', main: false, service_seconds })
    .returningAll()
    .executeTakeFirstOrThrow();
}

export async function dropDepotLeg(work: Work, order: OrderRow): Promise<void> {
  if (order.via_place_id) await releaseJobs(work, await pendingLegs(work, order), 'cancelled');
}

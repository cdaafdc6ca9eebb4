import type { Place } from '../../../../domain/entities/place.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { Change } from '../runs/change.ts';
import { mainJob, pendingJobs } from './jobs.ts';
import { addJob } from './writeJobs.ts';

export function jobAt(site: Place): Partial<Job> {
  const { id, name, email, address_line_1, address_line_2, postal_code, location } = site;
  const contact = { first_name: name, email, phone: site.phone ?? site.mobile };
  return { place_id: id, ...contact, address_line_1, address_line_2, postal_code, location };
}

/** How long a call at a site takes, or with none at any other pickup. */
export async function loadingSeconds(from: Reading, order: OrderRow, siteId: number | null): Promise<number> {
  const site = from.db.selectFrom('places').select('pickup_service_seconds').where('id', '=', siteId);
  return (
    (await site.executeTakeFirst())?.pickup_service_seconds ??
    (await settingsFor(from, order)).pickup_service_seconds
  );
}

/** On its way in, an order's driver hands it over at the warehouse as they would a return. */
export const pendingDepotLegs = ({ via_place_id }: OrderRow, jobs: readonly Job[]): Job[] =>
  pendingJobs(jobs, 'return').filter(({ place_id }) => via_place_id && place_id === via_place_id);

/** The returns that take the goods back, and not on to a warehouse. */
export const pendingWaysBack = (order: OrderRow, jobs: readonly Job[]): Job[] =>
  pendingJobs(jobs, 'return').filter((job) => !pendingDepotLegs(order, jobs).includes(job));

/** Where the goods go once collected: to the customer, or to the warehouse that they are sent through. */
export async function onwardJob(change: Change, order: OrderRow, jobs: readonly Job[]): Promise<Job> {
  if (!order.via_place_id) return mainJob(jobs, 'delivery');
  const [leg] = pendingDepotLegs(order, jobs);
  if (leg) return leg;

  const site = change.db.selectFrom('places').selectAll().where('id', '=', order.via_place_id);
  const visit = jobAt(await site.executeTakeFirstOrThrow());
  const service_seconds = await loadingSeconds(change, order, order.via_place_id);
  return addJob(change, { ...visit, order_id: order.id, kind: 'return', service_seconds });
}

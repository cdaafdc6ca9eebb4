import { sql } from 'kysely';
import type { BookingAgain, RepeatedDrop, RepeatedVisit } from '../../../../domain/booking/bookAgain.ts';
import { idsOf, nth, valueAt } from '../../../../domain/collections/lists.ts';
import type { Company } from '../../../../domain/entities/company.ts';
import type { Place } from '../../../../domain/entities/place.ts';
import { ERASED } from '../../../../domain/firm/personalData.ts';
import { takesOrdersOf } from '../../../../domain/firm/takesOrdersOf.ts';
import type { BasketItem } from '../../../../domain/orders/input.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { isAnyOf, untyped } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { parcelsOf } from '../../lifecycle/goods/custody.ts';
import { DOOR_FIELDS, doorOf, jobsOfAll, mainJob } from '../../lifecycle/goods/jobs.ts';
import { firstPickup, wasScannedIn } from '../../lifecycle/goods/leftAtDepot.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import { usualSeconds } from './doorTimes.ts';
import { timesAgain } from './timesAgain.ts';

type Door = Pick<RepeatedVisit, (typeof DOOR_FIELDS)[number]>;

const NO_DOOR = Object.fromEntries(DOOR_FIELDS.map((name) => [name, null])) as Door;

const isErased = ({ address_line_1 }: Job): boolean => address_line_1 === ERASED;
const doorAgain = (job: Job): Door => (isErased(job) ? NO_DOOR : (doorOf(job) as Door));

/** Those of `ids` that the reader could choose for a new order. */
function stillInUse<R = { id: number }>(from: Reading, table: string, ids: (number | null)[]): Promise<R[]> {
  return untyped(from.db)
    .selectFrom(table)
    .selectAll()
    .where(isAnyOf('id', ids))
    .where('archived_at', 'is', null)
    .where(inScope(from.actor, table))
    .execute() as Promise<R[]>;
}

/** The order, or the drops of its booking. One that was cancelled is left out, unless it is the one asked for or all were. */
async function dropsOf(
  from: Reading,
  id: number,
): Promise<Pick<BookingAgain, 'in_sequence' | 'return_trip'> & { orders: OrderRow[] }> {
  const { db, actor } = from;
  const asked = await db.selectFrom('orders').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
  const booking = await db
    .selectFrom('bookings')
    .selectAll()
    .where('id', '=', asked.booking_id)
    .executeTakeFirst();
  const alone = { orders: [asked], in_sequence: false, return_trip: false };
  if (!booking) return alone;
  const all = await db
    .selectFrom('orders')
    .selectAll()
    .where('booking_id', '=', booking.id)
    .where(inScope(actor, 'orders'))
    .orderBy('id')
    .execute();
  const drops = all.filter((order) => order.id !== booking.return_order_id);
  const stood = drops.filter(({ status }) => status !== 'order_cancelled');
  const orders = drops.filter((order) => stood.length === 0 || stood.includes(order) || order.id === id);
  const return_trip = drops.length < all.length;
  return orders.length > 0 ? { orders, in_sequence: booking.in_sequence, return_trip } : alone;
}

/** Whether someone sent the driver to another address than the site's. */
async function wasRedirected({ db }: Reading, pickup: Job, site: Place): Promise<boolean> {
  if (pickup.address_line_1 === site.address_line_1) return false;
  const { rows } = await sql`select from order_events where order_id = ${pickup.order_id}
    and details -> 'pickup_changes' -> 'address_line_1' is not null`.execute(db);
  return rows.length > 0;
}

/** Null if it was the usual time, so that the new order follows its customer and site. */
async function statedSeconds(from: Reading, order: OrderRow, job: Job): Promise<number | null> {
  return job.service_seconds === (await usualSeconds(from, order, job)) ? null : job.service_seconds;
}

/** The form has no total, which would be wrong as soon as the quantity was changed. */
const itemAgain = ({ total_price, ...item }: BasketItem): BasketItem => ({
  ...item,
  final_price: item.final_price ?? (total_price ? Math.round(total_price / item.quantity) : total_price),
});

async function dropAgain(
  from: Reading,
  order: OrderRow,
  job: Job,
): Promise<Omit<RepeatedDrop, 'window_start_at' | 'window_end_at'>> {
  const [customer] = await stillInUse(from, 'customers', [order.customer_id]);
  return {
    ...doorAgain(job),
    service_seconds: isErased(job) ? null : await statedSeconds(from, order, job),
    customer_id: customer?.id ?? null,
    exception_ids: idsOf(await stillInUse(from, 'exceptions', order.exception_ids)),
    parcels: (await parcelsOf(from, order.id)).map(({ weight, volume }) => ({ weight, volume })),
    weight: order.weight,
    cash_due: order.cash_due,
    items: order.items.map(itemAgain),
  };
}

/** What to fill the order form with. The caller has checked that the reader sees the order. Nothing is stored. */
export async function bookingAgain(from: Reading, id: number): Promise<BookingAgain> {
  const { orders, ...together } = await dropsOf(from, id);
  const order = orders.find((each) => each.id === id) ?? nth(orders, 0);
  const jobs = await jobsOfAll(from, idsOf(orders));
  // Depots and handovers add pickups after the one that was booked.
  const pickup = firstPickup(valueAt(jobs, order.id)) as Job;
  const drops = orders.map((each) => ({ order: each, job: mainJob(valueAt(jobs, each.id), 'delivery') }));

  const [company] = await stillInUse<Company>(from, 'companies', [order.company_id]);
  const [service] = await stillInUse(from, 'services', [order.service_id]);
  const [place] = await stillInUse<Place>(from, 'places', [pickup.place_id && order.place_id]);
  const isOpenToIt = company && place && takesOrdersOf(place, company);
  const site = isOpenToIt && !(await wasRedirected(from, pickup, place)) ? place : undefined;
  const city_id = company?.city_id ?? order.city_id;
  const time_zone = await zoneOfCity(from, city_id);
  const { pickupWindow, windows, ...times } = await timesAgain(
    from,
    { order, job: pickup },
    drops,
    time_zone,
  );

  const repeated: RepeatedDrop[] = [];
  for (const [index, drop] of drops.entries())
    repeated.push({ ...(await dropAgain(from, drop.order, drop.job)), ...nth(windows, index) });
  const isGone = {
    company: !company,
    site: Boolean(company && pickup.place_id && !isOpenToIt),
    service: Boolean(order.service_id && !service),
    person: [pickup, ...drops.map(({ job }) => job)].some(isErased),
  };
  // A depot makes a pre-order of all that it takes in, and only a warehouse's pre-orders are planned.
  const wasTakenIn =
    order.assign_policy === 'queued' && (wasScannedIn(valueAt(jobs, order.id)) || isGone.site);
  return {
    ...{ city_id, time_zone, ...times, ...together },
    company_id: company?.id ?? null,
    place_id: site?.id ?? null,
    service_id: service?.id ?? null,
    assign_policy: wasTakenIn && !site?.warehouse ? 'auto' : order.assign_policy,
    pickup: {
      ...(site ? { ...NO_DOOR, note: pickup.note } : doorAgain(pickup)),
      ...pickupWindow,
      service_seconds: await statedSeconds(from, order, { ...pickup, place_id: site?.id ?? null }),
    },
    drops: repeated,
    gone: (['company', 'site', 'service', 'person'] as const).filter((name) => isGone[name]),
  };
}

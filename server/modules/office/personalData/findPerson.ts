import { type RawBuilder, sql } from 'kysely';
import type { ShopSale } from '../../../../domain/booking/shopSales.ts';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Customer } from '../../../../domain/entities/customer.ts';
import type { StandingOrder } from '../../../../domain/entities/standingOrder.ts';
import type { User } from '../../../../domain/entities/user.ts';
import type { PersonFound } from '../../../../domain/firm/personalData.ts';
import type { VisitInput } from '../../../../domain/orders/input.ts';
import { WAITING_STATUSES } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { readPhone } from '../../../../domain/text/phones.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { ShopOrderRow } from '../../../db/tables/shops.ts';
import type { Db } from '../../../db/tables.ts';
import { doorOf } from '../../lifecycle/goods/jobs.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';

/** The records of one person, archived ones too. */
export interface Person {
  contacts: string[];
  users: User[];
  customers: Customer[];
  standingOrders: StandingOrder[];
  /** Visits to them, as a recipient or a sender. */
  jobs: Job[];
  orderIds: number[];
  /** What shops have sent us of them, booked or not. */
  shopOrders: ShopOrderRow[];
  /** Where they are named in a booking from the public page that has no order. */
  unbookedVisits: (Partial<VisitInput> & { booking_id: number })[];
}

export const distinct = <T>(values: readonly (T | null | undefined)[]): T[] => [
  ...new Set(values.filter((value) => value !== null && value !== undefined && value !== '') as T[]),
];

export const recordsOf = (
  person: Person,
): (User | Customer | StandingOrder | Job | ShopSale | Partial<VisitInput>)[] => [
  ...person.unbookedVisits,
  ...person.users,
  ...person.customers,
  ...person.standingOrders,
  ...person.jobs,
  ...person.shopOrders.flatMap(({ sale }) => sale ?? []),
];

export const nameOf = ({ first_name, last_name }: Partial<Pick<Job, 'first_name' | 'last_name'>>): string =>
  [first_name, last_name].filter(Boolean).join(' ');

/** A number with no country code is read as each of the firm's countries would dial it. */
async function asStored(db: Db, contact: string): Promise<string[]> {
  if (contact.includes('@')) return [contact.toLowerCase()];
  const cities = await db.selectFrom('cities').select('country').distinct().execute();
  const phones = distinct(
    [null, ...cities.map(({ country }) => country)].map((each) => readPhone(contact, each)),
  );
  if (phones.length === 0) throw invalid({ contact: 'not_a_contact' });
  return phones;
}

const reachedAt = (columns: string[], contacts: string[]): RawBuilder<boolean> =>
  sql`array[${sql.join(columns.map(sql.ref))}] && ${contacts}::text[]`;

async function unbookedVisitsOf(db: Db, contacts: string[]): Promise<Person['unbookedVisits']> {
  const bookings = await db
    .selectFrom('public_bookings')
    .select(['id', 'trip'])
    .where('trip', 'is not', null)
    .execute();
  return bookings
    .flatMap(({ id, trip }) =>
      [trip?.order, trip?.order.pickup].map((visit) => ({ ...doorOf(visit ?? {}), booking_id: id })),
    )
    .filter(({ email, phone }) => contacts.some((each) => each === email || each === phone));
}

/** A customer's record ties their email to their phone, so either finds the orders of both. */
export async function findPerson({ db }: Reading, contact: string): Promise<Person> {
  const asked = await asStored(db, contact);
  const customers = await db
    .selectFrom('customers')
    .selectAll()
    .where(reachedAt(['email', 'mobile', 'phone'], asked))
    .execute();
  const contacts = distinct([...asked, ...customers.flatMap(({ email, mobile }) => [email, mobile])]);
  const users = await db
    .selectFrom('users')
    .selectAll()
    .where(reachedAt(['email', 'mobile'], asked))
    .execute();
  const isTheirs = reachedAt(['email', 'phone'], contacts);
  const standingOrders = await db.selectFrom('standing_orders').selectAll().where(isTheirs).execute();
  const bookedFor = db
    .selectFrom('orders')
    .select('id')
    .where(isAnyOf('customer_id', idsOf(customers)));
  const jobs = await db
    .selectFrom('jobs')
    .selectAll()
    .where('place_id', 'is', null)
    .where(sql<boolean>`(${isTheirs} or (kind = 'delivery' and order_id in (${bookedFor})))`)
    .orderBy('id')
    .execute();
  const orderIds = distinct(jobs.map(({ order_id }) => order_id));
  const shopOrders = await db
    .selectFrom('shop_orders')
    .selectAll()
    .where(sql<boolean>`sale is not null and (${isTheirs} or ${isAnyOf('order_id', orderIds)})`)
    .orderBy('id')
    .execute();
  return {
    contacts,
    users,
    customers,
    standingOrders,
    jobs,
    orderIds,
    shopOrders,
    unbookedVisits: await unbookedVisitsOf(db, contacts),
  };
}

/** Orders that a standing order has booked ahead are not under way: they go with it. */
export async function describePerson({ db, now }: Reading, person: Person): Promise<PersonFound> {
  const isBookedAhead = sql<boolean>`${isAnyOf('status', WAITING_STATUSES)} and job_at > ${now} and id in (
    select order_id from standing_occurrences where ${isAnyOf('standing_order_id', idsOf(person.standingOrders))})`;
  const live = await db
    .selectFrom('orders')
    .select('id')
    .where(isAnyOf('id', person.orderIds))
    .where(sql<boolean>`live and not (${isBookedAhead})`)
    .execute();
  const unbooked = person.shopOrders.filter(({ order_id }) => !order_id);
  return {
    names: distinct(recordsOf(person).map(nameOf)),
    contacts: person.contacts,
    accounts: person.users.length,
    customers: person.customers.length,
    standing_orders: person.standingOrders.length,
    orders: person.orderIds.length + unbooked.length + person.unbookedVisits.length,
    live_orders: live.length + unbooked.filter(({ state }) => ['new', 'waiting'].includes(state)).length,
  };
}

import { ROLES, type Role } from '../../domain/access/policy.ts';
import { nth, range } from '../../domain/collections/lists.ts';
import type { Point } from '../../domain/geo/points.ts';
import { speedOf, type TransportType } from '../../domain/geo/travel.ts';
import { addLocalDays, localDay } from '../../domain/time/localTime.ts';
import type { Row } from '../db/expressions.ts';
import { fullName } from '../db/expressions.ts';
import { viewerWithoutSession } from '../modules/firm/sessions/findViewer.ts';
import { shifts } from '../modules/firm/shifts/rules.ts';
import { grantCompanies } from '../modules/firm/users/permissions.ts';
import { paidUsers } from '../modules/lifecycle/money/startPayPlan.ts';
import { createRecord } from '../modules/platform/records/saveRecord.ts';
import type { Viewer } from '../modules/platform/work/viewer.ts';
import type { Work } from '../modules/platform/work/work.ts';
import type { PastDriver } from './history/PastShift.ts';
import { person } from './people.ts';
import { REGION } from './seedFirm.ts';
import { giveVehicle, seedSpareVans } from './seedVehicles.ts';

export const DEMO_PASSWORD = 'waybill-demo';
export const loginOf = (role: Role): string => `${role}@demo.example.com`;
export const simulatedLogin = (number: number | string): string => `sim${number}@demo.example.com`;

/** A vehicle, and what it carries in kilograms. */
const FLEET: [TransportType, number][] = [
  ['car', 150],
  ['van', 800],
  ['scooter', 30],
  ['motorbike', 35],
  ['cargo_bike', 80],
];
const PAST_DRIVERS = 5;
const DRIVERS_WITH_VEHICLES = 12;
/** The history's drivers make a few short trips a day, so their vehicles are hired by the hour, and two are paid so. */
const HIRED = { fixed_cost: null, cost_per_hour: 400 };
const HOURLY = { pay_basis: 'hour', pay_rate: 1250 };
const ROTA_DAYS = 7;
const FASTEST_ON_RECORD = 200;

export interface SimulatedAccount {
  email: string;
  password: string;
  transport_type: TransportType | null;
  kilometresAnHour: number;
  home: Point;
  lastSeen: Point | null;
  /** Left over from a start with more drivers. It finishes what it carries and takes no more. */
  isLeaving: boolean;
}

async function addUser(work: Work, index: number, fields: Row): Promise<number> {
  const city = await work.db.selectFrom('cities').select('id').orderBy('id').executeTakeFirstOrThrow();
  const secret = { password: DEMO_PASSWORD, password_confirmation: DEMO_PASSWORD };
  return (await createRecord(work, paidUsers, { ...person(index), city_id: city.id, ...secret, ...fields }))
    .id;
}

async function addDriver(work: Work, index: number, email: string, isPast = false): Promise<void> {
  const idsOf = async (table: 'way_points' | 'exception_groups'): Promise<number[]> =>
    (
      await work.db.selectFrom(table).select('id').where('archived_at', 'is', null).orderBy('id').execute()
    ).map(({ id }) => id);
  const [transport_type, kilograms] = nth(FLEET, index);
  const posting = { transport_type, way_point_id: nth(await idsOf('way_points'), index) };
  const exception_group_ids = (await idsOf('exception_groups')).slice(0, index % 3 === 2 ? 1 : 2);
  const user_id = await addUser(work, index, {
    ...posting,
    email,
    exception_group_ids,
    capacity: kilograms * 1000,
    ...(isPast && (transport_type === 'van' || transport_type === 'scooter') && HOURLY),
  });
  if (isPast || index < DRIVERS_WITH_VEHICLES)
    await giveVehicle(work, user_id, transport_type, isPast ? HIRED : {});

  const [start, end] = index % 2 ? ['07:00', '15:00'] : ['14:00', '22:00'];
  for (const ahead of range(0, ROTA_DAYS - 1).filter((day) => day % 7 !== index % 7)) {
    const day = localDay(addLocalDays(work.now, ahead, REGION.time_zone), REGION.time_zone);
    await createRecord(work, shifts, {
      ...posting,
      user_id,
      starts_at: `${day}T${start}`,
      ends_at: `${day}T${end}`,
    });
  }
}

/** For what the demo does in someone's name. */
export async function viewerOf(work: Work, email: string, role: Role): Promise<Viewer | undefined> {
  const user = await work.db
    .selectFrom('users')
    .select(['id', fullName('users').as('name')])
    .where('email', '=', email)
    .executeTakeFirst();
  return user && viewerWithoutSession(work, { ...user, role, service_area_ids: [] });
}

/** A login for each role. The driver's is for a person to use, and is not simulated. */
export async function seedLogins(work: Work): Promise<void> {
  const merchants = await work.db.selectFrom('companies').select('id').orderBy('id').limit(2).execute();
  await addDriver(work, 0, loginOf('driver'));
  await seedSpareVans(work);
  for (const [index, role] of ROLES.filter((each) => each !== 'driver').entries()) {
    const user_id = await addUser(work, 600 + index, { user_type: role, email: loginOf(role) });
    if (role === 'observer' || role === 'dispatcher')
      await grantCompanies(work, { user_id, role, companies: merchants.map(({ id }) => id) });
  }
}

/** Hires whoever is missing. Their records get the sped-up pace, so that ETAs match what the map shows. */
export async function hireDrivers(work: Work, count: number, speed: number): Promise<SimulatedAccount[]> {
  const wanted = range(1, count).map(simulatedLogin);
  const simulated = work.db.selectFrom('users').where('email', 'like', simulatedLogin('%'));
  const hired = (await simulated.select('email').execute()).map(({ email }) => email);
  for (const [index, email] of wanted.entries())
    if (!hired.includes(email)) await addDriver(work, index + 1, email);

  const drivers = await simulated
    .innerJoin('way_points', 'way_points.id', 'users.way_point_id')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .select([
      'users.id',
      'email',
      'transport_type',
      'way_points.location as home',
      'driver_states.location as lastSeen',
    ])
    .where('users.archived_at', 'is', null)
    .where('users.status', '=', 'active')
    .execute();
  const accounts: SimulatedAccount[] = [];
  for (const { id, transport_type, ...driver } of drivers) {
    const kilometresAnHour = speedOf({ transport_type, speed: null }) * speed;
    await work.db
      .updateTable('users')
      .set({ speed: Math.min(kilometresAnHour, FASTEST_ON_RECORD) })
      .where('id', '=', id)
      .execute();
    accounts.push({
      ...driver,
      transport_type,
      kilometresAnHour,
      password: DEMO_PASSWORD,
      isLeaving: !wanted.includes(driver.email),
    });
  }
  return accounts;
}

/** Those who worked the demo's history. They are never clocked in while the live drivers are at work. */
export async function hirePastDrivers(work: Work): Promise<PastDriver[]> {
  const past = work.db.selectFrom('users').where('email', 'like', 'past%@demo.example.com');
  if (!(await past.select('id').executeTakeFirst()))
    for (const index of range(1, PAST_DRIVERS))
      await addDriver(work, 700 + index, `past${index}@demo.example.com`, true);
  return past
    .innerJoin('way_points', 'way_points.id', 'users.way_point_id')
    .select(['users.id', fullName('users').as('name'), 'transport_type', 'way_points.location as home'])
    .where('users.status', '=', 'active')
    .where('users.archived_at', 'is', null)
    .orderBy('users.id')
    .$castTo<PastDriver>()
    .execute();
}

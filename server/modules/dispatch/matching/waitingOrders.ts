import { type Expression, type RawBuilder, type SqlBool, sql } from 'kysely';
import type { Point } from '../../../../domain/geo/points.ts';
import type { TransportType } from '../../../../domain/geo/travel.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Demand } from '../../../planning/eligibility.ts';
import { tripOf } from '../../../planning/nextRound.ts';
import { RULE_CODES, type Rules, type WaitingOrder } from '../../../planning/rounds/model.ts';
import { settingsForAll } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';

type JobPart = Pick<Job, 'kind' | 'service_seconds' | 'window_start_at'> & { location: Point };

/** After a handover the goods are collected from somewhere else, so a leg that is pending comes before the order's own. */
const jobPart = (kind: Job['kind']): RawBuilder<JobPart> =>
  sql`(select json_build_object('kind', kind, 'location', location, 'service_seconds', service_seconds, 'window_start_at',
      to_char(window_start_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))
    from jobs where order_id = orders.id and kind = ${sql.lit(kind)} order by status = 'pending' desc, main desc limit 1)`;

const answered = (status: string): RawBuilder<number[]> =>
  sql`array(select user_id from invitations
    where order_id = orders.id and status = ${sql.lit(status)} and created_at >= orders.status_at)`;

export const VOLUME = sql<number>`(select coalesce(sum(volume), 0)::float8 from parcels where order_id = orders.id)`;
export const PARCEL_COUNT = sql<number>`(select count(*) from parcels where order_id = orders.id)`;

type Load = Pick<Demand, 'count' | 'volume' | 'parcel_count'> & { weight: number | null };

/** An order stands for the rest of its booking, which goes wherever it goes. Each booking is added up once. */
async function bookingLoads(
  { db }: Reading,
  orders: readonly Pick<OrderRow, 'booking_id'>[],
): Promise<Map<number | null, Load>> {
  const ids = [...new Set(orders.flatMap(({ booking_id }) => booking_id ?? []))];
  if (ids.length === 0) return new Map();
  const loads = await db
    .selectFrom('orders')
    .select(['booking_id', sql<number>`count(*)`.as('count'), sql<number | null>`sum(weight)`.as('weight')])
    .select([
      sql<number>`sum(${VOLUME})`.as('volume'),
      sql<number>`sum(${PARCEL_COUNT})::int`.as('parcel_count'),
    ])
    .where(isAnyOf('booking_id', ids))
    .where('ended_at', 'is', null)
    .groupBy('booking_id')
    .execute();
  return new Map(loads.map((load) => [load.booking_id, load]));
}

/** A round is copied to another thread, so it takes no more of the settings than it reads. */
const rulesIn = (settings: Settings): Rules =>
  Object.fromEntries(RULE_CODES.map((code) => [code, settings[code]])) as Rules;

/** The located orders that meet `condition`, with all that choosing a driver depends on. */
export async function loadWaitingOrders(
  reading: Reading,
  condition: Expression<SqlBool>,
): Promise<WaitingOrder[]> {
  const rows = await reading.db
    .selectFrom('orders')
    .select([
      'id',
      'number',
      'version',
      'status',
      'city_id',
      'company_id',
      'place_id',
      'service_area_id',
      'way_point_id',
    ])
    .select(['dispatcher_policy', 'ready_at', 'job_at', 'deadline_at', 'distance', 'booking_id', 'weight'])
    .select([
      jobPart('pickup').as('pickup'),
      jobPart('delivery').as('delivery'),
      VOLUME.as('volume'),
      PARCEL_COUNT.as('parcel_count'),
      answered('declined').as('declined'),
      answered('expired').as('lapsed'),
      sql<number[]>`exception_ids
        || (select exception_ids from companies where id = orders.company_id)
        || (select exception_ids from way_points where id = orders.way_point_id)`.as('needs'),
      sql<number>`coalesce((select priority from services where id = service_id), 0)`.as('priority'),
      sql<TransportType[] | null>`(select transport_types from services where id = service_id)`.as(
        'transport_types',
      ),
    ])
    .where('located', '=', true)
    .where(condition)
    .execute();
  if (rows.length === 0) return [];
  const settingsOf = await settingsForAll(reading, rows);

  const loads = await bookingLoads(reading, rows);
  return rows.map((row) => {
    const {
      id,
      number,
      version,
      way_point_id,
      priority,
      declined,
      lapsed,
      ready_at,
      job_at,
      deadline_at,
      distance,
    } = row;
    const { city_id, service_area_id } = row;
    const load = loads.get(row.booking_id);
    const [count, weight] = [load?.count ?? 1, load?.weight ?? row.weight ?? 0];
    const { volume, parcel_count } = load ?? row;
    const settings = settingsOf(row);
    const timing = {
      order_id: id,
      order_status: 'assigned',
      ready_at,
      job_at,
      deadline_at,
      distance,
    } as const;
    return {
      ...{ id, number, version, way_point_id, priority, declined, lapsed },
      pickup: { ...row.pickup, ...timing },
      delivery: { ...row.delivery, ...timing },
      rules: rulesIn(settings),
      demand: {
        ...{ city_id, service_area_id, count, weight, volume, parcel_count },
        transport_types: row.transport_types ?? [],
        exception_ids: row.needs,
        is_single: row.dispatcher_policy === 'single',
        max_orders: settings.max_orders_per_driver,
        trip: tripOf({ ...row.pickup, ...timing }, { ...row.delivery, ...timing }, count, reading.now),
      },
    };
  });
}

export async function loadWaitingOrder(reading: Reading, id: number): Promise<WaitingOrder | undefined> {
  return (await loadWaitingOrders(reading, sql`id = ${id}`))[0];
}

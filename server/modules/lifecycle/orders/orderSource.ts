import { type RawBuilder, sql } from 'kysely';
import { chunksOf } from '../../../../domain/collections/lists.ts';
import { doorFields } from '../../../../domain/entities/doorFields.ts';
import { replyShape, storedShape } from '../../../../domain/entities/entity.ts';
import { flag } from '../../../../domain/entities/fields.ts';
import { type Order, order, orderColumns } from '../../../../domain/entities/order.ts';
import { fullName } from '../../../db/expressions.ts';
import { blanking } from '../../platform/records/blanking.ts';
import { ROWS_A_PIECE } from '../../platform/records/inPieces.ts';
import { bulkyFieldsOf } from '../../platform/records/listRecords.ts';
import {
  type RecordQuery,
  type RecordSource,
  readRecord,
  rowsWithNames,
  selectRecords,
} from '../../platform/records/readRecords.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { type Actor, may } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';
import { isTodaysOrder } from './todaysOrders.ts';

const OWN_COLUMNS = storedShape({ ...order, readOnly: orderColumns });

const DROP_OFF_FIELDS = [...Object.keys(doorFields), 'window_start_at', 'window_end_at'];

/** The fields that read as null to this actor. */
function hiddenOrderFields(actor: Actor): (keyof Order)[] {
  return [
    ...(may(actor, 'orders', 'read_pay') ? [] : (['price_for_driver'] as const)),
    ...(may(actor, 'orders', 'read_driver')
      ? []
      : (['driver_name', 'user_name', 'way_point_id', 'way_point_name'] as const)),
  ];
}

/** The key shows the driver and the PIN, and lets its holder change the delivery. */
const getsTrackingKey = (actor: Actor): boolean => may(actor, 'orders', 'read_tracking_key');

/** For orders that were read once, as the system, for many readers. */
export function orderAsSeenBy(actor: Actor): (order: Order) => Order {
  const blanks = Object.fromEntries(hiddenOrderFields(actor).map((name) => [name, null]));
  return getsTrackingKey(actor)
    ? (each) => ({ ...each, ...blanks })
    : (each) => ({ ...each, ...blanks, tracking_url: each.tracking_url.replace(/\?key=.*/, '') });
}

/** `encodeURIComponent` in SQL. Most ids need no escaping, and skip it. */
const externalIdInPath: RawBuilder<string> = sql`case when orders.external_id ~ '^[A-Za-z0-9_.~-]+$' then orders.external_id
  else regexp_replace(upper(encode(convert_to(orders.external_id, 'UTF8'), 'hex')), '(..)', '%\\1', 'g') end`;

type MainKind = 'pickup' | 'delivery';
type JoinMainJob = (orders: RecordQuery, kind: MainKind) => RecordQuery;

const mainJobs = (kind: MainKind): RawBuilder<unknown> =>
  sql`from jobs where order_id = orders.id and main and kind = ${sql.lit(kind)}`;

/** For lists. Joined by its key, so that a query that reads none of its fields, such as a count, skips the join. */
const joinByKey: JoinMainJob = (orders, kind) =>
  orders.leftJoin(`jobs as ${kind}`, (join) =>
    join.on(sql<boolean>`${sql.id(kind)}.id = (select id ${mainJobs(kind)})`),
  ) as RecordQuery;

/** For orders by id. That statement is prepared, and a plan made for a young store would go on scanning all of `jobs`. */
const lookUp: JoinMainJob = (orders, kind) =>
  orders.leftJoinLateral(sql`(select * ${mainJobs(kind)} limit 1)`.as(kind), (join) =>
    join.onTrue(),
  ) as RecordQuery;

function fullRows(reading: Reading, joinMainJob: JoinMainJob): RecordQuery {
  const key = getsTrackingKey(reading.actor) ? sql`'?key=' || orders.tracking_key` : sql`''`;
  const trackingUrl = sql`concat(${reading.publicUrl}::text, '/track/', orders.company_id, '/', ${externalIdInPath}, ${key})`;

  const orders = rowsWithNames(reading, 'orders', OWN_COLUMNS);
  return joinMainJob(joinMainJob(orders, 'delivery'), 'pickup').select([
    ...DROP_OFF_FIELDS.map((name) => sql.ref(`delivery.${name}`).as(name)),
    fullName('pickup').as('pickup_name'),
    sql.ref('pickup.address_line_1').as('pickup_address'),
    sql.ref('pickup.location').as('pickup_location'),
    sql`(select ${fullName('users')} from users where users.id = orders.user_id)`.as('driver_name'),
    sql`(select time_zone from cities where cities.id = orders.city_id)`.as('time_zone'),
    trackingUrl.as('tracking_url'),
    sql`coalesce((select wording from companies join market_sectors on market_sectors.id = market_sector_id
        where companies.id = orders.company_id), 'generic')`.as('wording'),
  ]) as RecordQuery;
}

const sourceWith = (joinMainJob: JoinMainJob): RecordSource =>
  blanking({ entity: order, rows: (reading) => fullRows(reading, joinMainJob) }, hiddenOrderFields);

const today = (reading: Reading, wanted: unknown): RawBuilder<boolean> =>
  parse(flag(), wanted, { field: 'today' }) ? isTodaysOrder(reading) : sql`not (${isTodaysOrder(reading)})`;

const listSource = sourceWith(joinByKey);
export const orderSource: RecordSource = { ...listSource, filters: { ...listSource.filters, today } };
const byIdSource = sourceWith(lookUp);

export const readOrder = (reading: Reading, id: number): Promise<Order> =>
  readRecord<Order>(reading, byIdSource, id);

/** Those that the reader may see, in the order of `ids`. The list is in a subquery, so that one plan serves any length. */
export async function readOrders(
  reading: Reading,
  ids: readonly number[],
  fields?: readonly string[],
): Promise<Order[]> {
  const whole = selectRecords(reading, byIdSource).where(sql<boolean>`id = wanted.order_id`);
  const one = fields ? whole.clearSelect().select(fields) : whole;
  const { rows } = await sql<Order>`
    select found.* from unnest((select ${[...new Set(ids)]}::int[])) with ordinality as wanted (order_id, place)
    cross join lateral (select * from ${one} as seen limit 1) as found order by wanted.place`.execute(
    reading.db,
  );
  return rows;
}

export const BULKY_ORDER_FIELDS = bulkyFieldsOf(order);
const LEAN_FIELDS = Object.keys(replyShape(order)).filter((name) => !BULKY_ORDER_FIELDS.includes(name));

/** Any number, a few at a time, without their baskets and metadata, which can be a hundred times the rest. */
export async function readLeanOrders(reading: Reading, ids: readonly number[]): Promise<Order[]> {
  const orders: Order[] = [];
  for (const some of chunksOf([...new Set(ids)], ROWS_A_PIECE))
    orders.push(...(await readOrders(reading, some, LEAN_FIELDS)));
  return orders;
}

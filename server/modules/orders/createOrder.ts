import { randomInt } from 'node:crypto';
import type { Insertable } from 'kysely';
import { order as orderEntity } from '../../../domain/entities/order.ts';
import { localDay } from '../../../domain/localTime.ts';
import { type OrderInput, type VisitInput, visitInput, weightOf } from '../../../domain/orders/input.ts';
import { orderNumber } from '../../../domain/orders/number.ts';
import { searchText } from '../../../domain/search.ts';
import { json, type Row } from '../../db/expressions.ts';
import type { OrderRow } from '../../db/tables/orders.ts';
import type { Database } from '../../db/tables.ts';
import { Problem } from '../../problems.ts';
import type { Work } from '../../work.ts';
import { startOnPolicy } from '../dispatch/startOnPolicy.ts';
import { seesOrder } from '../records/scope.ts';
import { newToken } from '../sessions/tokens.ts';
import { siteHolder } from './custody.ts';
import { draftOrder, type OrderDraft } from './draftOrder.ts';
import { logEvent } from './events.ts';
import { addMoneyLines } from './money.ts';

type NewOrder = Insertable<Database['orders']>;

export const orderSearchText = (fields: Row): string =>
  searchText(orderEntity.search.map((name) => fields[name]));

/** The fields of `input` that belong on a job. */
export function visitFields(input: Partial<VisitInput>): Partial<VisitInput> {
  return Object.fromEntries(Object.entries(input).filter(([name]) => name in visitInput.shape));
}

function totalWeight({ weight, parcels }: OrderInput): number | null {
  return weight ?? (weightOf(parcels ?? []) || null);
}

function orderColumnsOf(work: Work, draft: OrderDraft): NewOrder {
  const { input, company, city, place, distance, jobAt, serviceAreaId: service_area_id } = draft;
  if (work.actor && !seesOrder(work.actor, { company_id: company.id, service_area_id }))
    throw new Problem(422, 'outside_scope');
  return {
    created_at: work.now,
    updated_at: work.now,
    status: 'open',
    status_at: work.now,
    tracking_key: newToken(16),
    reference: input.reference,
    company_id: company.id,
    city_id: city.id,
    place_id: place?.id,
    service_area_id,
    way_point_id: draft.wayPointId,
    customer_id: input.customer_id,
    service_id: draft.service?.id,
    assign_policy: input.assign_policy ?? (place?.warehouse ? 'queued' : 'auto'),
    dispatcher_policy: place?.dispatcher_policy ?? company.dispatcher_policy_default,
    exception_ids: input.exception_ids ?? [],
    located: distance !== null,
    distance,
    distance_estimated: draft.distance_estimated,
    job_at: jobAt,
    day: localDay(jobAt, city.time_zone),
    deadline_at: draft.deadlineAt,
    ready_at: input.ready_at,
    paid_at: input.paid_at,
    weight: totalWeight(input),
    cash_due: input.cash_due ?? 0,
    currency: city.currency,
    metadata: input.metadata ?? {},
  };
}

async function refuseRepeat(work: Work, { company, input }: OrderDraft): Promise<void> {
  const first = await work.db
    .selectFrom('orders')
    .select(['id', 'number'])
    .where((row) => row.and({ company_id: company.id, external_id: input.external_id ?? '' }))
    .executeTakeFirst();
  if (first) throw new Problem(409, 'duplicate_order', first, { external_id: ['used_by_order', first] });
}

/** A clash is either the merchant's id sent twice, or a number drawn twice, which is simply drawn again. */
async function insertOrder(work: Work, draft: OrderDraft, booking_id: number | null): Promise<OrderRow> {
  const columns = { ...orderColumnsOf(work, draft), booking_id };
  for (;;) {
    const number = orderNumber(randomInt);
    const names = { number, external_id: draft.input.external_id ?? number };
    const order = await work.db
      .insertInto('orders')
      .values({
        ...columns,
        ...names,
        items: json(draft.input.items ?? []),
        search_text: orderSearchText({ ...draft.input, ...names }),
      })
      .onConflict((clash) => clash.doNothing())
      .returningAll()
      .executeTakeFirst();
    if (order) return order;
    await refuseRepeat(work, draft);
  }
}

async function insertParts(
  work: Work,
  order: OrderRow,
  { input, pickup, pickupPlaceId, settings, lines }: OrderDraft,
): Promise<void> {
  const job = { order_id: order.id, main: true };
  const [, delivery] = await work.db
    .insertInto('jobs')
    .values([
      {
        ...job,
        kind: 'pickup',
        place_id: pickupPlaceId,
        service_seconds: settings.pickup_service_seconds,
        ...pickup,
      },
      { ...job, kind: 'delivery', service_seconds: settings.delivery_service_seconds, ...visitFields(input) },
    ])
    .returning('id')
    .execute();

  const parcels = input.parcels?.length ? input.parcels : [{ weight: null, barcode: null }];
  const rows = parcels.map((parcel, index) => ({
    ...parcel,
    weight: parcel.weight ?? (parcels.length === 1 ? order.weight : null),
    ...siteHolder(pickupPlaceId),
    order_id: order.id,
    barcode: parcel.barcode ?? `${order.number}-${index + 1}`,
  }));
  await work.db.insertInto('parcels').values(rows).execute();
  await addMoneyLines(
    work,
    order,
    lines.map((line) => ({ ...line, job_id: delivery?.id })),
  );
}

/** Every order comes in through here, whether from the form, the API or a file. It is left `open`. */
export async function storeOrder(
  work: Work,
  draft: OrderDraft,
  bookingId: number | null = null,
): Promise<OrderRow> {
  const order = await insertOrder(work, draft, bookingId);
  await insertParts(work, order, draft);
  await logEvent(work, order.id, { event_type: 'created', order_status: 'open' });
  return order;
}

export async function createOrder(
  work: Work,
  companyId: number | null | undefined,
  input: OrderInput,
): Promise<OrderRow> {
  const draft = await draftOrder(work, companyId, input);
  return startOnPolicy(work, await storeOrder(work, draft), draft.settings);
}

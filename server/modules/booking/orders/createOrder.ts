import { randomInt } from 'node:crypto';
import type { Insertable } from 'kysely';
import { order as orderEntity } from '../../../../domain/entities/order.ts';
import { laterRatesOf } from '../../../../domain/money/pricing.ts';
import {
  type OrderInput,
  totalWeight,
  type VisitInput,
  visitInput,
} from '../../../../domain/orders/input.ts';
import { orderNumber } from '../../../../domain/orders/number.ts';
import { searchText } from '../../../../domain/text/search.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { json, type Row } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Database } from '../../../db/tables.ts';
import { type NewEntry, storeEntries } from '../../geo/addresses/book.ts';
import { startOnPolicy } from '../../lifecycle/commands/startOnPolicy.ts';
import { logEvents } from '../../lifecycle/events/events.ts';
import { siteHolder } from '../../lifecycle/goods/custody.ts';
import { moneyRows, totalOf } from '../../lifecycle/money/money.ts';
import { seesOrder } from '../../platform/records/scope.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { newToken } from '../../platform/secrets/tokens.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { draftOrder, type OrderDraft } from './draftOrder.ts';

type NewOrder = Insertable<Database['orders']>;

interface Stored {
  order: OrderRow;
  draft: OrderDraft;
}

/** A statement holds only so many parameters. */
const PARCELS_AT_ONCE = 2000;

export const orderSearchText = (fields: Row): string =>
  searchText(orderEntity.search.map((name) => fields[name]));

/** The fields of `input` that belong on a job. */
export function visitFields(input: Partial<VisitInput>): Partial<VisitInput> {
  return Object.fromEntries(Object.entries(input).filter(([name]) => name in visitInput.shape));
}

export function checkScope({ actor }: Reading, { company, serviceAreaId }: OrderDraft): void {
  if (actor && !seesOrder(actor, { company_id: company.id, service_area_id: serviceAreaId }))
    throw new Refusal(422, 'outside_scope');
}

function orderColumnsOf(work: Work, draft: OrderDraft): NewOrder {
  const { input, company, city, place, distance, jobAt, serviceAreaId: service_area_id } = draft;
  checkScope(work, draft);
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
    geo_warnings: draft.geoWarnings,
    distance,
    distance_estimated: draft.distance_estimated,
    job_at: jobAt,
    day: localDay(jobAt, city.time_zone),
    deadline_at: draft.deadlineAt,
    ready_at: input.ready_at,
    paid_at: input.paid_at,
    weight: totalWeight(input),
    cash_due: input.cash_due ?? 0,
    price_for_company: totalOf(draft.lines, 'charge'),
    price_for_driver: totalOf(draft.lines, 'pay'),
    later_rates: laterRatesOf(draft.rates),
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
  if (first) throw new Refusal(409, 'duplicate_order', first, { external_id: ['used_by_order', first] });
}

/** A clash is either the merchant's id sent twice, or a number drawn twice, which is simply drawn again. */
async function insertOrders(
  work: Work,
  drafts: readonly OrderDraft[],
  booking_id: number | null,
): Promise<Stored[]> {
  const numbers = new Set<string>();
  while (numbers.size < drafts.length) numbers.add(orderNumber(randomInt));
  const numbered = [...numbers].map((number, index) => ({ number, draft: drafts[index] as OrderDraft }));
  const rows = numbered.map(({ number, draft }) => {
    const names = { number, external_id: draft.input.external_id ?? number };
    return {
      ...orderColumnsOf(work, draft),
      ...names,
      booking_id,
      items: json(draft.input.items ?? []),
      search_text: orderSearchText({ ...draft.input, ...names }),
    };
  });
  const insert = work.db
    .insertInto('orders')
    .values(rows)
    .onConflict((clash) => clash.doNothing());
  const inserted = new Map((await insert.returningAll().execute()).map((order) => [order.number, order]));

  const stored: Stored[] = [];
  for (const { number, draft } of numbered) {
    const order = inserted.get(number);
    if (!order) await refuseRepeat(work, draft);
    stored.push(...(order ? [{ order, draft }] : await insertOrders(work, [draft], booking_id)));
  }
  return stored;
}

function jobRows({
  order,
  draft: { input, pickup, pickupPlaceId, settings },
}: Stored): Insertable<Database['jobs']>[] {
  const job = { order_id: order.id, main: true };
  return [
    {
      ...job,
      kind: 'pickup',
      place_id: pickupPlaceId,
      ...pickup,
      service_seconds: pickup.service_seconds ?? settings.pickup_service_seconds,
    },
    {
      ...job,
      kind: 'delivery',
      ...visitFields(input),
      service_seconds: input.service_seconds ?? settings.delivery_service_seconds,
    },
  ];
}

function parcelRows({ order, draft: { input, pickupPlaceId } }: Stored): Insertable<Database['parcels']>[] {
  const parcels = input.parcels?.length ? input.parcels : [{ weight: null, barcode: null }];
  return parcels.map((parcel, index) => ({
    ...parcel,
    weight: parcel.weight ?? (parcels.length === 1 ? order.weight : null),
    ...siteHolder(pickupPlaceId),
    order_id: order.id,
    barcode: parcel.barcode ?? `${order.number}-${index + 1}`,
  }));
}

async function insertParts(work: Work, stored: readonly Stored[]): Promise<void> {
  const jobs = await work.db
    .insertInto('jobs')
    .values(stored.flatMap(jobRows))
    .returning(['id', 'order_id', 'kind'])
    .execute();
  const deliveries = new Map(
    jobs.filter(({ kind }) => kind === 'delivery').map((job) => [job.order_id, job.id]),
  );
  const parcels = stored.flatMap(parcelRows);
  while (parcels.length > 0)
    await work.db.insertInto('parcels').values(parcels.splice(0, PARCELS_AT_ONCE)).execute();
  const lines = stored.flatMap(({ order, draft }) =>
    moneyRows(work, order, draft.lines).map((line) => ({ ...line, job_id: deliveries.get(order.id) })),
  );
  if (lines.length > 0) await work.db.insertInto('money_lines').values(lines).execute();
}

function bookEntryOf({
  input: { address_line_1, postal_code, location },
  city,
  company,
  isPinGiven,
}: OrderDraft): NewEntry[] {
  return isPinGiven && location
    ? [{ city_id: city.id, company_id: company.id, address_line_1, postal_code, location }]
    : [];
}

/**
 * Every order comes in through here, whether from the form, the API or a file. They are left `open`.
 * It takes from one draft to a few hundred, in the same few statements.
 */
export async function storeOrders(
  work: Work,
  drafts: readonly OrderDraft[],
  bookingId: number | null = null,
): Promise<OrderRow[]> {
  const stored = await insertOrders(work, drafts, bookingId);
  await insertParts(work, stored);
  await storeEntries(work, 'delivered', drafts.flatMap(bookEntryOf));
  await logEvents(
    work,
    stored.map(({ order }) => ({ order_id: order.id, event_type: 'created', order_status: 'open' })),
  );
  return stored.map(({ order }) => order);
}

export async function storeOrder(
  work: Work,
  draft: OrderDraft,
  bookingId: number | null = null,
): Promise<OrderRow> {
  const [order] = await storeOrders(work, [draft], bookingId);
  return order as OrderRow;
}

export async function createOrder(
  work: Work,
  companyId: number | null | undefined,
  input: OrderInput,
): Promise<OrderRow> {
  const draft = await draftOrder(work, companyId, input);
  return startOnPolicy(work, await storeOrder(work, draft), draft.settings);
}

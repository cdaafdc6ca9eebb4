import { randomInt } from 'node:crypto';
import type { Insertable } from 'kysely';
import { sql } from 'kysely';
import { nth, valueAt } from '../../../../domain/collections/lists.ts';
import type { DueLine } from '../../../../domain/money/ledger/dueLines.ts';
import { totalOf } from '../../../../domain/money/ledger/dueLines.ts';
import { newFacts } from '../../../../domain/money/ledger/facts.ts';
import type { Tariff } from '../../../../domain/money/pricing.ts';
import type { OrderInput, VisitInput } from '../../../../domain/orders/input.ts';
import { orderNumber } from '../../../../domain/orders/number.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { insertRows } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Database } from '../../../db/tables.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { withAccepted } from '../../platform/refusals/outcomes.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { newToken } from '../../platform/secrets/tokens.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvents } from '../events/events.ts';
import { siteHolder } from '../goods/custody.ts';
import { keepEstimatedPrices } from '../money/estimatedPrices.ts';
import { postFirstLines } from '../money/postLines.ts';
import type { Quotation } from '../money/requote.ts';
import { keepTariffs } from '../money/requote.ts';
import { ordersOf } from '../moves/move.ts';
import { orderSearchText } from './orderSearchText.ts';

type NewVisit = VisitInput & Pick<Job, 'service_seconds'> & Partial<Pick<Job, 'place_id'>>;

/** What `storeOrders` sets itself. */
type Derived =
  | 'id'
  | 'number'
  | 'external_id'
  | 'status'
  | 'status_at'
  | 'currency'
  | 'tariff'
  | 'money_facts'
  | 'price_for_company'
  | 'price_for_driver';

/** An order that has been checked and priced. */
export interface NewOrder {
  columns: Omit<Insertable<Database['orders']>, Derived> & Pick<OrderRow, 'company_id' | 'currency'>;
  /** Without one it goes by its number. */
  externalId?: string | null;
  pickup: NewVisit;
  delivery: NewVisit;
  /** With none, it gets one. */
  parcels: NonNullable<OrderInput['parcels']>;
  quotation: Quotation;
  /** Its price is to be set right once the router answers. */
  awaitsRoad: boolean;
  /** Its part of its booking's price, and its pay. */
  lines: DueLine[];
}

type Stored = NewOrder & { order: OrderRow };

function orderRow(
  { now }: Work,
  { columns, externalId, delivery, quotation, lines }: NewOrder,
  number: string,
  digests: ReadonlyMap<Tariff, string>,
): Insertable<Database['orders']> {
  const named = { ...columns, number, external_id: externalId ?? number };
  return {
    ...named,
    created_at: now,
    updated_at: now,
    status: 'open',
    status_at: now,
    tracking_key: newToken(16),
    tariff: valueAt(digests, quotation.tariff),
    money_facts: newFacts(quotation.terms, quotation.drop_pay),
    price_for_company: totalOf(lines, 'charge'),
    price_for_driver: totalOf(lines, 'pay'),
    search_text: orderSearchText({ ...delivery, ...named }),
  };
}

export async function repeatRefusal(
  { db }: Work,
  company_id: number,
  externalId?: string | null,
): Promise<Refusal | undefined> {
  const first = await db
    .selectFrom('orders')
    .select(['id', 'number'])
    .where((row) => row.and({ company_id, external_id: externalId ?? '' }))
    .executeTakeFirst();
  return first && new Refusal(409, 'duplicate_order', first, { external_id: ['used_by_order', first] });
}

/** A clash is either the merchant's id sent twice, or a number drawn twice, which is simply drawn again. */
async function insertOrders(work: Work, orders: readonly NewOrder[]): Promise<Outcome<Stored>[]> {
  const drawn = new Set<string>();
  while (drawn.size < orders.length) drawn.add(orderNumber(randomInt));
  const numbers = [...drawn];
  const digests = await keepTariffs(
    work,
    orders.map(({ quotation }) => quotation.tariff),
  );
  const insert = insertRows(
    'orders',
    orders.map((each, index) => orderRow(work, each, nth(numbers, index), digests)),
  );
  const { rows } = await sql<OrderRow>`${insert} on conflict do nothing returning *`.execute(work.db);
  const inserted = new Map(rows.map((order) => [order.number, order]));

  const outcomes: Outcome<Stored>[] = [];
  for (const [index, each] of orders.entries()) {
    const order = inserted.get(nth(numbers, index));
    outcomes.push(
      order
        ? { ...each, order }
        : ((await repeatRefusal(work, each.columns.company_id, each.externalId)) ??
            nth(await insertOrders(work, [each]), 0)),
    );
  }
  return outcomes;
}

const jobRows = ({ order, pickup, delivery }: Stored): Insertable<Database['jobs']>[] => [
  { ...pickup, order_id: order.id, main: true, kind: 'pickup' },
  { ...delivery, order_id: order.id, main: true, kind: 'delivery' },
];

function parcelRows({ order, pickup, parcels: given }: Stored): Insertable<Database['parcels']>[] {
  const parcels = given.length > 0 ? given : [{}];
  return parcels.map(({ barcode, weight, volume }, index) => ({
    order_id: order.id,
    barcode: barcode ?? `${order.number}-${index + 1}`,
    weight: weight ?? (parcels.length === 1 ? order.weight : null),
    volume,
    ...siteHolder(pickup.place_id ?? null),
  }));
}

async function insertParts(work: Work, stored: readonly Stored[]): Promise<OrderRow[]> {
  await sql`with parcels_added as (${insertRows('parcels', stored.flatMap(parcelRows))})
    ${insertRows('jobs', stored.flatMap(jobRows))}`.execute(work.db);
  await postFirstLines(
    work,
    stored.map(({ order, lines }) => ({ order, lines, cause: 'booked' })),
  );
  await keepEstimatedPrices(
    work,
    stored.filter(({ awaitsRoad }) => awaitsRoad),
  );
  await logEvents(
    work,
    stored.map(({ order }) => ({ order_id: order.id, event_type: 'created', order_status: 'open' })),
  );
  return ordersOf(stored);
}

/** Stores from one order to a few hundred in the same few statements, and leaves them `open`. A repeated external id is refused. */
export async function storeOrders(work: Work, orders: readonly NewOrder[]): Promise<Outcome<OrderRow>[]> {
  return withAccepted(await insertOrders(work, orders), (stored) => insertParts(work, stored));
}

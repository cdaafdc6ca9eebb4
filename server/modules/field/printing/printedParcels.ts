import { DateTime } from 'luxon';
import { groupBy } from '../../../../domain/collections/lists.ts';
import type { Order } from '../../../../domain/entities/order.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { localeOf } from '../../../../domain/text/languages.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { readLeanOrders } from '../../lifecycle/orders/orderSource.ts';
import { runName } from '../../lifecycle/runs/runName.ts';
import { stopsOfRun } from '../../lifecycle/runs/stops.ts';
import { inScope } from '../../platform/records/scope.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { translate } from '../../platform/texts/texts.ts';
import { paced } from '../../platform/work/stoppable.ts';
import type { Reading } from '../../platform/work/work.ts';

/** A parcel, in the words that a label or a manifest prints. */
export interface PrintedParcel {
  barcode: string;
  number: string;
  company: string;
  name: string;
  address: string;
  postalCode: string;
  window: string;
  weight: string;
  cash: string;
  note: string;
  /** Such as `2/3`. */
  ofOrder: string;
  route: string;
  /** Its place among its route's drop-offs. */
  stop: string;
}

/** In one file: a large depot's day. */
const MOST_PARCELS_PRINTED = 2000;
/** More than a label has room for. */
const LONGEST_NOTE = 200;

function windowOf(
  { window_start_at, window_end_at, deadline_at, time_zone }: Order,
  language: Language,
): string {
  const local = (at: string): DateTime =>
    DateTime.fromISO(at, { zone: time_zone, locale: localeOf(language) });
  const end = local(window_end_at ?? deadline_at);
  if (!window_start_at) return `≤ ${end.toFormat('d MMM HH:mm')}`;
  const start = local(window_start_at);
  return `${start.toFormat('d MMM HH:mm')}–${end.toFormat(end.hasSame(start, 'day') ? 'HH:mm' : 'd MMM HH:mm')}`;
}

export async function dropOffsOf(reading: Reading, runId: number): Promise<number[]> {
  const stops = await stopsOfRun(reading, runId);
  return [...new Set(stops.filter(({ kind }) => kind !== 'pickup').map(({ order_id }) => order_id))];
}

/** In the order of `ids`, without those that the reader may not see. */
export async function printedParcels(
  reading: Reading,
  ids: readonly number[],
  language: Language,
): Promise<PrintedParcel[]> {
  const { db } = reading;
  const parcels = await db
    .selectFrom('parcels')
    .select(['order_id', 'barcode', 'weight'])
    .where(
      'order_id',
      'in',
      db.selectFrom('orders').select('id').where(isAnyOf('id', ids)).where(inScope(reading.actor, 'orders')),
    )
    .orderBy('id')
    .limit(MOST_PARCELS_PRINTED + 1)
    .execute();
  if (parcels.length > MOST_PARCELS_PRINTED)
    throw new Refusal(422, 'too_many_to_print', { limit: MOST_PARCELS_PRINTED });
  const parcelsOf = groupBy(parcels, ({ order_id }) => order_id);
  const orders = await readLeanOrders(reading, ids);
  const runIds = orders.map(({ run_id }) => run_id);
  const runs = new Map<number | null, { name: string; drops: number[] }>();
  for (const { id, route_alias } of await db
    .selectFrom('runs')
    .select(['id', 'route_alias'])
    .where(isAnyOf('id', runIds))
    .execute())
    runs.set(id, {
      name: runName({ id, route_alias }, language),
      drops: await dropOffsOf(reading, id),
    });
  const locale = localeOf(language);
  const printed: PrintedParcel[] = [];
  for await (const order of paced(orders, reading.signal)) {
    const { currency, cash_due } = order;
    const run = runs.get(order.run_id);
    const cash = formatIn(language).money(cash_due, currency);
    const window = windowOf(order, language);
    const own = (parcelsOf.get(order.id) ?? []).map(({ barcode, weight }, index, all) => ({
      barcode,
      number: order.number,
      company: order.company_name,
      name: [order.first_name, order.last_name].filter(Boolean).join(' '),
      address: [order.address_line_1, order.address_line_2].filter(Boolean).join(', '),
      postalCode: order.postal_code ?? '',
      window,
      weight: weight ? `${(weight / 1000).toLocaleString(locale)} kg` : '',
      cash: cash_due > 0 && index === 0 ? translate(language, 'printing.collect', { amount: cash }) : '',
      note: order.note?.slice(0, LONGEST_NOTE) ?? '',
      ofOrder: `${index + 1}/${all.length}`,
      route: run?.name ?? '',
      stop: String((run?.drops.indexOf(order.id) ?? -1) + 1 || ''),
    }));
    printed.push(...own);
  }
  return printed;
}

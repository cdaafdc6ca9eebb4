// Orders that were imported before rows had prints are known only by how they were read then, and a better reading of
// the same row would book it again.
import { groupBy } from '../../../../domain/collections/lists.ts';
import type { OrderInput } from '../../../../domain/orders/input.ts';
import { keysOf } from '../../../../domain/orders/placement.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { OpenedUpload } from './openUpload.ts';

const CONTACTS = ['phone', 'email'] as const;
const TIMES = ['window_start_at', 'window_end_at', 'job_at'] as const;
type Visit = Partial<Record<(typeof CONTACTS | typeof TIMES)[number] | 'address_line_1', string | null>>;

/** The rows that such an order answers for, one each: it is for the same person, door and day. */
export async function rowsWithoutPrints(
  { db }: Reading,
  { companyId, city, today }: OpenedUpload,
  candidates: readonly { row: number; order: OrderInput }[],
): Promise<Set<number>> {
  const rows = candidates.filter(({ order }) => !order.external_id);
  const earlier = await db
    .selectFrom('imported_orders')
    .innerJoin('orders', 'orders.id', 'imported_orders.order_id')
    .innerJoin('jobs', 'jobs.order_id', 'orders.id')
    .select([...CONTACTS, ...TIMES, 'address_line_1'])
    .where('company_id', '=', companyId)
    .where('kind', '=', 'delivery')
    .where('main', '=', true)
    .where('import_print', 'is', null)
    .where('fingerprint', 'is not', null)
    .where(({ or }) =>
      or(
        CONTACTS.map((name) =>
          isAnyOf(
            name,
            rows.flatMap(({ order }) => order[name] ?? []),
          ),
        ),
      ),
    )
    .execute();
  if (earlier.length === 0) return new Set();

  function keyOf(visit: Visit): string {
    const time = TIMES.map((name) => visit[name]).find(Boolean);
    return [
      visit.phone ?? visit.email,
      keysOf(visit).house,
      time ? localDay(time, city.time_zone) : today,
    ].join('|');
  }
  const left = groupBy(earlier, keyOf);
  return new Set(rows.filter(({ order }) => left.get(keyOf(order))?.pop()).map(({ row }) => row));
}

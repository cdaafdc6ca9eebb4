import { createHash } from 'node:crypto';
import type { Place } from '../../../../domain/entities/place.ts';
import { type OrderInput, ownPickup } from '../../../../domain/orders/input.ts';
import { keysOf, pinnedOf, placeByKeys } from '../../../../domain/orders/placement.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { paced } from '../../platform/work/stoppable.ts';
import type { Reading } from '../../platform/work/work.ts';
import { type OrderPlacement, orderPlacer } from '../addresses/placeOrders.ts';
import type { OpenedUpload } from './openUpload.ts';

/** A row that could be read, ready to be booked. */
export interface BookableRow {
  row: number;
  order: OrderInput;
  /** Null if it has an external id. */
  fingerprint: string | null;
  placement: OrderPlacement;
}

/** Two rows that say the same are two orders, so each counts its occurrence. */
function fingerprinter({ place, companyId, today }: OpenedUpload): (order: OrderInput) => string | null {
  const seen = new Map<string, number>();
  return (order) => {
    if (order.external_id) return null;
    const isDated = order.job_at || order.window_start_at || order.window_end_at || order.deadline_at;
    // Sorted and without blanks, so that it stays the same when orders gain a field.
    const content = JSON.stringify([companyId, place.id, isDated ? null : today, order], (_key, value) =>
      value?.constructor === Object
        ? Object.entries(value)
            .filter(([, each]) => each !== undefined && each !== null)
            .sort(([a], [b]) => (a < b ? -1 : 1))
        : value,
    );
    const hash = createHash('sha256').update(content.toLowerCase()).digest('base64url');
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return `${hash}.${seen.get(hash)}`;
  };
}

/** A file may spell out the site's own address as the pickup. */
function fromSite(order: OrderInput, place: Place): OrderInput {
  const pickup = ownPickup(order);
  if (!pickup || pickup.note || placeByKeys(pinnedOf([place]), keysOf(pickup)).warnings.length > 0)
    return order;
  const { window_start_at, window_end_at } = pickup;
  return {
    ...order,
    ready_at: order.ready_at ?? window_start_at,
    pickup: { window_start_at, window_end_at },
  };
}

/** Rows with no coordinates are placed by the addresses on record. */
export async function candidatesOf(reading: Reading, upload: OpenedUpload): Promise<BookableRow[]> {
  const { place, city, file } = upload;
  const rows = file.rows.flatMap(({ row, order }) => (order ? [{ row, order }] : []));
  const scope = { city_id: city.id, company_id: upload.companyId };
  const placementOf = await orderPlacer(
    reading,
    scope,
    rows.map(({ order }) => order),
  );
  const fingerprintOf = fingerprinter(upload);
  const candidates: BookableRow[] = [];
  for await (const { row, order: read } of paced(rows, reading.signal)) {
    const order = { ...fromSite(read, place), place_id: place.id };
    candidates.push({ row, order, fingerprint: fingerprintOf(read), placement: placementOf(order) });
  }
  return candidates;
}

/** Leaves out those whose orders exist. An order that was undone does not count. */
export async function onlyNew<C extends BookableRow>(
  { db }: Reading,
  companyId: number,
  candidates: readonly C[],
): Promise<C[]> {
  const byId = await db
    .selectFrom('orders')
    .leftJoin('imported_orders', 'order_id', 'orders.id')
    .select(['external_id', 'undone', 'status'])
    .where('company_id', '=', companyId)
    .where(
      isAnyOf(
        'external_id',
        candidates.flatMap(({ order }) => order.external_id ?? []),
      ),
    )
    .execute();
  const byContent = await db
    .selectFrom('imported_orders')
    .select('fingerprint')
    .where(
      isAnyOf(
        'fingerprint',
        candidates.flatMap(({ fingerprint }) => fingerprint ?? []),
      ),
    )
    .execute();
  const standing = byId.filter(({ undone, status }) => !(undone && status === 'order_cancelled'));
  const ids = new Set(standing.map(({ external_id }) => external_id));
  const fingerprints = new Set(byContent.map(({ fingerprint }) => fingerprint));
  return candidates.filter(
    ({ order, fingerprint }) => !fingerprints.has(fingerprint) && !ids.has(order.external_id ?? ''),
  );
}

/** A row whose window has passed is a bad row, unless its order was made while it had not. */
export async function refusePastRows(reading: Reading, upload: OpenedUpload): Promise<OpenedUpload> {
  const { file, companyId } = upload;
  const past = file.rows.filter(({ passed }) => passed);
  if (past.length === 0) return upload;
  const candidates = await candidatesOf(reading, { ...upload, file: { ...file, rows: past } });
  const fresh = new Set((await onlyNew(reading, companyId, candidates)).map(({ row }) => row));
  const rows = file.rows.map((each) =>
    each.passed && fresh.has(each.row) ? { ...each, order: null, faults: each.passed } : each,
  );
  return { ...upload, file: { ...file, rows } };
}

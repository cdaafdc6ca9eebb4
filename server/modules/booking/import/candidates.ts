import { createHash } from 'node:crypto';
import type { Place } from '../../../../domain/entities/place.ts';
import { type OrderInput, ownPickup } from '../../../../domain/orders/input.ts';
import { keysOf, pinnedOf, placeByKeys } from '../../../../domain/orders/placement.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { paced } from '../../platform/work/stoppable.ts';
import type { Reading } from '../../platform/work/work.ts';
import { type OrderPlacement, orderPlacer } from '../addresses/placeOrders.ts';
import { rowsWithoutPrints } from './earlierImports.ts';
import type { OpenedUpload } from './openUpload.ts';
import type { OrderRow } from './read/readOrders.ts';
import { hasFaults } from './read/sheet.ts';

/** A row that could be read, ready to be booked. */
export interface BookableRow {
  row: number;
  order: OrderInput;
  /** Null if it has an external id. */
  fingerprint: string | null;
  /** Of the row as it was sent. */
  print: string;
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

const printAt = ({ companyId, place }: OpenedUpload, print: string): string =>
  `${companyId}.${place.id}.${print}`;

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
async function candidatesOf(reading: Reading, upload: OpenedUpload): Promise<BookableRow[]> {
  const { place, city, file } = upload;
  const rows = file.rows.flatMap(({ row, order, print }) => (order ? [{ row, order, print }] : []));
  const scope = { city_id: city.id, company_id: upload.companyId };
  const placementOf = await orderPlacer(
    reading,
    scope,
    rows.map(({ order }) => order),
  );
  const fingerprintOf = fingerprinter(upload);
  const candidates: BookableRow[] = [];
  for await (const { row, order: read, print } of paced(rows, reading.signal)) {
    const order = { ...fromSite(read, place), place_id: place.id };
    candidates.push({
      row,
      order,
      fingerprint: fingerprintOf(read),
      print: printAt(upload, print),
      placement: placementOf(order),
    });
  }
  return candidates;
}

async function storedPrints({ db }: Pick<Reading, 'db'>, prints: string[]): Promise<Set<string | null>> {
  const stored = db
    .selectFrom('imported_orders')
    .select('import_print')
    .where(isAnyOf('import_print', prints));
  return new Set((await stored.execute()).map(({ import_print }) => import_print));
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
  const prints = await storedPrints(
    { db },
    candidates.map(({ print }) => print),
  );
  return candidates.filter(
    ({ order, fingerprint, print }) =>
      !prints.has(print) && !fingerprints.has(fingerprint) && !ids.has(order.external_id ?? ''),
  );
}

export interface SortedUpload extends OpenedUpload {
  /** Each row that could be read, known or not. */
  candidates: BookableRow[];
  fresh: BookableRow[];
}

/**
 * Marks the rows whose orders have been made, though they were bad and mended then. Any other row whose window has
 * passed is a bad row.
 */
export async function sortRows(reading: Reading, upload: OpenedUpload): Promise<SortedUpload> {
  const { file, companyId } = upload;
  const candidates = await candidatesOf(reading, upload);
  const earlier = await rowsWithoutPrints(reading, upload, candidates);
  const unknown = (await onlyNew(reading, companyId, candidates)).filter(({ row }) => !earlier.has(row));
  const isNew = new Set(unknown.map(({ row }) => row));
  const mended = await storedPrints(
    reading,
    file.rows.filter(hasFaults).map(({ print }) => printAt(upload, print)),
  );
  const rows = file.rows.map((each): OrderRow => {
    if (each.order ? !isNew.has(each.row) : mended.has(printAt(upload, each.print)))
      return { ...each, known: true, held: false, faults: {} };
    return each.passed
      ? { ...each, order: null, asRead: each.order ?? undefined, faults: each.passed }
      : each;
  });
  const bad = new Set(rows.filter(hasFaults).map(({ row }) => row));
  return {
    ...upload,
    file: { ...file, rows },
    candidates,
    fresh: unknown.filter(({ row }) => !bad.has(row)),
  };
}

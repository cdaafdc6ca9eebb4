import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Place } from '../../../domain/entities/place.ts';
import {
  type GeoWarning,
  type KnownAddress,
  placeAmong,
  splitAddress,
} from '../../../domain/orders/addresses.ts';
import type { OrderInput, VisitInput } from '../../../domain/orders/input.ts';
import { isAnyOf } from '../../db/expressions.ts';
import type { Reading } from '../../work.ts';
import { addressesLike } from '../search/addressesLike.ts';
import type { OpenedUpload } from './openUpload.ts';

/** A row that could be read, ready to be booked. */
export interface Candidate {
  row: number;
  order: OrderInput;
  /** Null if it has an external id. */
  fingerprint: string | null;
  warnings: GeoWarning[];
}

const ROWS_A_TURN = 200;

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

const typedOf = ({ address_line_1, postal_code }: VisitInput): Parameters<typeof placeAmong>[1] => ({
  ...splitAddress(address_line_1),
  postal_code: postal_code ?? '',
});

/** A file may spell out the site's own address as the pickup. */
function fromSite(order: OrderInput, place: Place): OrderInput {
  const { pickup, ...rest } = order;
  if (!pickup || pickup.note || placeAmong([place], typedOf(pickup)).warnings.length > 0) return order;
  return { ...rest, ready_at: pickup.window_start_at };
}

/** Rows with no coordinates are placed by the addresses on record. */
export async function candidatesOf(
  reading: Reading,
  upload: OpenedUpload,
  gazetteer: readonly KnownAddress[] = [],
): Promise<Candidate[]> {
  const { place, city, file } = upload;
  const rows = file.rows.flatMap(({ row, order }) => (order ? [{ row, order }] : []));
  const unplaced = rows
    .flatMap(({ order }) => [order, order.pickup ?? []].flat())
    .filter(({ location }) => !location);
  const near = await addressesLike(reading, city.id, unplaced, gazetteer);
  const locate = (visit: VisitInput): Pick<ReturnType<typeof placeAmong>, 'location' | 'warnings'> =>
    visit.location ? { location: visit.location, warnings: [] } : placeAmong(near(visit), typedOf(visit));

  const fingerprintOf = fingerprinter(upload);
  const candidates: Candidate[] = [];
  for (const { row, order: read } of rows) {
    const order = fromSite(read, place);
    const { location, warnings } = locate(order);
    const pickup = order.pickup && { ...order.pickup, location: locate(order.pickup).location };
    const placed = { ...order, place_id: place.id, location, pickup };
    candidates.push({ row, order: placed, fingerprint: fingerprintOf(read), warnings });
    if (candidates.length % ROWS_A_TURN === 0) await nextTurn();
  }
  return candidates;
}

/** Leaves out those whose orders exist. An order that was undone does not count. */
export async function onlyNew<C extends Candidate>(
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

import { isDeepStrictEqual } from 'node:util';
import { metresBetween } from '../../../../domain/geo/points.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { keysOf } from '../../../../domain/orders/placement.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Move } from './move.ts';

/** A pin that is only nudged is the same door. */
const SAME_DOOR_METRES = 25;

const isElsewhere = (before: Job, after: Job): boolean =>
  !isDeepStrictEqual(keysOf(before), keysOf(after)) ||
  Boolean(
    before.location && after.location && metresBetween(before.location, after.location) > SAME_DOOR_METRES,
  );

/** A driver who stands at an address that has been corrected is on the way again. */
export function backOnTheWay(order: OrderRow, before: Job, after: Job): Move[] {
  const isThere = before.status === 'pending' && order.status === `${before.kind}_arrived`;
  if (!isThere || !isElsewhere(before, after)) return [];
  const to = before.kind === 'pickup' ? 'pickup_started' : 'delivery_started';
  return [{ order, to, forced: true, details: { forced: undefined, after_edit: 'address' } }];
}

import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Reading } from '../../platform/work/work.ts';
import { carriersOf } from '../goods/custody.ts';
import type { CheckedMove } from './move.ts';
import { ordersOf } from './move.ts';

const isGiving = ({ order, to, driverId, withItsRun }: CheckedMove): boolean =>
  to === 'assigned' && !withItsRun && (driverId !== order.user_id || order.status === 'on_hold');

/** Nobody fetches goods from themselves: an order that is given to the driver who holds them is on board at once. */
export async function pastOwnPickups(
  reading: Reading,
  moves: readonly CheckedMove[],
): Promise<readonly CheckedMove[]> {
  const given = moves.filter(isGiving);
  if (given.length === 0) return moves;
  const carriers = await carriersOf(reading, idsOf(ordersOf(given)));
  return moves.map((move) =>
    isGiving(move) && carriers.get(move.order.id) === move.driverId
      ? { ...move, to: 'pickup_done', forced: true, hasGoods: true }
      : move,
  );
}

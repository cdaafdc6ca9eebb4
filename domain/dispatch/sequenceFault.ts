import type { LaneStop } from './board.ts';

type Placed = Pick<LaneStop, 'order_id' | 'run_id' | 'kind'>;

/** Why a route's stops may not be made in the order of `after`. */
export function sequenceFault(
  before: readonly Placed[],
  after: readonly Placed[],
): 'pickup_first' | 'runs_mixed' | null {
  if (after.some((stop, place) => stop.run_id !== before[place]?.run_id)) return 'runs_mixed';
  const dropped = new Set<number>();
  for (const { kind, order_id } of after) {
    if (kind === 'pickup' && dropped.has(order_id)) return 'pickup_first';
    if (kind === 'delivery') dropped.add(order_id);
  }
  return null;
}

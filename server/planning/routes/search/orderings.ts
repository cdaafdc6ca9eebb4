import { pick, type Random } from '../../../../domain/collections/random.ts';
import type { SearchModel } from './buildModel.ts';
import type { Solution } from './Solution.ts';
import type { SearchOrder } from './Tour.ts';

type Ordering =
  'atRandom' | 'bulkiest' | 'smallest' | 'farthest' | 'nearest' | 'tightest' | 'earliest' | 'latest';

/** Each appears as often as it should be picked. */
const ORDERINGS: Ordering[] = [
  ...Array(4).fill('atRandom'),
  ...Array(4).fill('bulkiest'),
  'farthest',
  'farthest',
  'nearest',
];
const WITH_WINDOWS: Ordering[] = [...ORDERINGS, 'tightest', 'tightest', 'earliest', 'latest'];

export const orderingsFor = ({ hasWindows }: SearchModel): Ordering[] =>
  hasWindows ? WITH_WINDOWS : ORDERINGS;

export function keyOf(order: SearchOrder, ordering: Ordering, random: Random): number {
  switch (ordering) {
    case 'atRandom':
      return random();
    case 'bulkiest':
      return random() * 1e-6 - order.bulk;
    case 'smallest':
      return order.bulk;
    case 'farthest':
      return -order.remoteness;
    case 'nearest':
      return order.remoteness;
    case 'tightest':
      return order.first.closes - order.first.opens;
    case 'earliest':
      return order.first.opens;
    case 'latest':
      return -order.first.closes;
  }
}

/** By insertion, as the queue is short. While some orders are left out, those worth more often go first. */
export function sortQueue(queue: SearchOrder[], { model, leftOut }: Solution, random: Random): void {
  const isShort = leftOut.length > 0;
  const ordering = isShort && random() < 0.2 ? 'smallest' : pick(orderingsFor(model), random);
  const byWorth = isShort && random() < 0.5 ? 1e13 : 0;
  for (let index = 0; index < queue.length; index++) {
    const order = queue[index]!;
    const key = keyOf(order, ordering, random) - (order.worth - 1) * byWorth;
    order.sortKey = key;
    let at = index;
    for (; at > 0 && queue[at - 1]!.sortKey > key; at--) queue[at] = queue[at - 1]!;
    queue[at] = order;
  }
}

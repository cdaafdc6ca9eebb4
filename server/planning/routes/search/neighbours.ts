import { UNREACHABLE } from '../problem.ts';
import type { Node, VehicleType } from './Tour.ts';

const KEPT = 128;
const SAMPLE_STEP = 16;

/** Keys sort by cost and carry an index, so that a plain numeric sort will do. */
const INDEXES = 2 ** 14;

/** The smallest keys in order. A sample gives a cut-off, which spares sorting a long list whole. */
function smallest(keys: Float64Array): Float64Array {
  if (keys.length < 4 * KEPT) return keys.sort().subarray(0, KEPT);
  const sample = new Float64Array(Math.floor(keys.length / SAMPLE_STEP));
  for (let index = 0; index < sample.length; index++) sample[index] = keys[index * SAMPLE_STEP]!;
  const cutOff = sample.sort()[(1.5 * KEPT) / SAMPLE_STEP]!;
  let kept = 0;
  for (let index = 0; index < keys.length; index++) if (keys[index]! <= cutOff) keys[kept++] = keys[index]!;
  return keys.subarray(0, kept).sort().subarray(0, KEPT);
}

/** Gives each stop its nearest others, and returns the mean cost of going to the fifth nearest place. */
export function linkNeighbours(nodes: Node[], vehicleType: VehicleType): number {
  const keys = new Float64Array(nodes.length);
  const places = Int32Array.from(nodes, (node) => node.place);
  let total = 0;
  let counted = 0;
  for (const [own, node] of nodes.entries()) {
    // Counting on from the stop itself spreads ties, as among many pickups at one door.
    for (
      let step = 0, index = own;
      step < nodes.length;
      step++, index = index + 1 === nodes.length ? 0 : index + 1
    ) {
      keys[step] = vehicleType.cost(node.place, places[index]!) * INDEXES + step;
    }
    for (const key of smallest(keys)) {
      const step = key % INDEXES;
      if (step > 0) node.neighbours.push(nodes[(own + step) % nodes.length]!);
    }
    const trips = node.neighbours.map((other) => vehicleType.cost(node.place, other.place));
    const fifth = trips
      .filter((cost) => cost > 0 && cost < UNREACHABLE / 2)
      .slice(0, 5)
      .at(-1);
    total += fifth ?? 0;
    if (fifth) counted++;
  }
  return counted > 0 ? total / counted : 1;
}

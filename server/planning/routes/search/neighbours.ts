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
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index]!;
    if (key > cutOff) continue;
    keys[index] = keys[kept]!;
    keys[kept++] = key;
  }
  return (kept < KEPT ? keys : keys.subarray(0, kept)).sort().subarray(0, KEPT);
}

/** A trip to the fifth nearest place, on average. */
export interface ShortTrip {
  cost: number;
  seconds: number;
  metres: number;
}

function link(nodes: Node[], own: number, keys: Float64Array, vehicleType: VehicleType): void {
  const node = nodes[own]!;
  // Counting on from the stop itself spreads ties, as among many pickups at one door.
  for (let step = 1, index = own + 1; step < nodes.length; step++, index++) {
    if (index === nodes.length) index = 0;
    keys[step - 1] = vehicleType.cost(node.place, nodes[index]!.place) * INDEXES + step;
  }
  const nearest = smallest(keys);
  node.nearCosts = new Int32Array(nearest.length);
  for (let rank = 0; rank < nearest.length; rank++) {
    const other = nodes[(own + (nearest[rank]! & (INDEXES - 1))) % nodes.length]!;
    node.neighbours.push(other);
    node.nearCosts[rank] = vehicleType.cost(node.place, other.place);
  }
}

/** Gives each stop its nearest others. */
export function linkNeighbours(nodes: Node[], vehicleType: VehicleType): ShortTrip {
  const keys = new Float64Array(nodes.length - 1);
  const total = { cost: 0, seconds: 0, metres: 0 };
  let counted = 0;
  for (const [own, { place, neighbours }] of nodes.entries()) {
    link(nodes, own, keys, vehicleType);
    const isApart = (_: Node, rank: number): boolean =>
      nodes[own]!.nearCosts[rank]! > 0 && nodes[own]!.nearCosts[rank]! < UNREACHABLE / 2;
    const fifth = neighbours.filter(isApart).slice(0, 5).at(-1);
    if (!fifth) continue;
    total.cost += vehicleType.cost(place, fifth.place);
    total.seconds += vehicleType.seconds(place, fifth.place);
    total.metres += vehicleType.metres(place, fifth.place);
    counted++;
  }
  return {
    cost: total.cost / counted || 1,
    seconds: total.seconds / counted || 1,
    metres: total.metres / counted || 0,
  };
}

import { nth, range } from '../../domain/collections/lists.ts';
import { metresBetween, type Point, partWay } from '../../domain/geo/points.ts';
import type { Shape } from './town.ts';

interface Node extends Point {
  links: { to: Node; metres: number }[];
}

// A drawn map does not say where its roads meet. So each road is cut into short steps, and steps that lie
// close together are joined: wherever two roads cross or touch, some of their steps do.
const STEP_METRES = 24;
const JOIN_METRES = 18;
const METRES_A_DEGREE = 111_195;

/** Motorways cross other roads without meeting them, so drivers keep off them. */
export function roadsOf(shapes: readonly Shape[]): Point[][] {
  return shapes
    .filter(({ properties }) => properties.layer === 'road' && properties.class !== 'motorway')
    .filter(({ geometry }) => geometry.type === 'LineString')
    .map(({ geometry }) => (geometry.coordinates as [number, number][]).map(([lng, lat]) => ({ lat, lng })))
    .filter((road) => road.length > 1);
}

function link(a: Node, b: Node, metres = metresBetween(a, b)): void {
  a.links.push({ to: b, metres });
  b.links.push({ to: a, metres });
}

function stepsOf(road: Point[]): Node[] {
  const points = road.flatMap((to, index) => {
    const from = road[index - 1];
    if (!from) return [to];
    const count = Math.ceil(metresBetween(from, to) / STEP_METRES);
    return range(1, count).map((step) => partWay(from, to, step / count));
  });
  const nodes = points.map(({ lat, lng }): Node => ({ lat, lng, links: [] }));
  for (const [index, node] of nodes.slice(1).entries()) link(nth(nodes, index), node);
  return nodes;
}

function joinNeighbours(nodes: Node[]): void {
  const fromSouth = [...nodes].sort((a, b) => a.lat - b.lat);
  const reach = JOIN_METRES / METRES_A_DEGREE;
  for (const [index, node] of fromSouth.entries()) {
    const eastReach = reach / Math.cos((node.lat * Math.PI) / 180);
    for (let next = index + 1; ; next++) {
      const other = fromSouth[next];
      if (!other || other.lat - node.lat > reach) break;
      if (Math.abs(other.lng - node.lng) < eastReach) link(node, other);
    }
  }
}

function largestNetwork(nodes: Node[]): Node[] {
  const unseen = new Set(nodes);
  let largest: Node[] = [];
  for (const start of unseen) {
    const network = [start];
    unseen.delete(start);
    for (const node of network) for (const { to } of node.links) if (unseen.delete(to)) network.push(to);
    if (network.length > largest.length) largest = network;
  }
  return largest;
}

/** A* search. Its queue is a list of buckets, one for each step's length of the whole way. */
function shortestWay(start: Node, goal: Node): Point[] {
  const best = new Map<Node, { metres: number; from?: Node }>([[start, { metres: 0 }]]);
  const buckets: (Node[] | undefined)[] = [[start]];
  for (let turn = 0; turn < buckets.length && !best.has(goal); turn++) {
    for (const node of buckets[turn] ?? []) {
      for (const { to, metres: step } of node.links) {
        const metres = (best.get(node)?.metres ?? 0) + step;
        if (metres >= (best.get(to)?.metres ?? Number.POSITIVE_INFINITY) - 1) continue;
        best.set(to, { metres, from: node });
        const due = Math.max(turn, Math.floor((metres + metresBetween(to, goal)) / STEP_METRES));
        buckets[due] ??= [];
        buckets[due].push(to);
      }
    }
  }
  const way: Point[] = [];
  for (let node: Node | undefined = goal; node; node = best.get(node)?.from)
    way.push({ lat: node.lat, lng: node.lng });
  return way.reverse();
}

export function streetFinder(shapes: readonly Shape[]): (from: Point, to: Point) => Point[] {
  const all = roadsOf(shapes).flatMap(stepsOf);
  joinNeighbours(all);
  const nodes = largestNetwork(all);

  function nearest({ lat, lng }: Point): Node {
    const squeeze = Math.cos((lat * Math.PI) / 180);
    const gap = (node: Node): number => (node.lat - lat) ** 2 + ((node.lng - lng) * squeeze) ** 2;
    return nodes.reduce((near, node) => (gap(node) < gap(near) ? node : near));
  }
  return (from, to) => [...shortestWay(nearest(from), nearest(to)), to];
}

/** Goes `metres` along `way`, using up the points that it passes, and gives the place reached. */
export function advance(from: Point, way: Point[], metres: number): Point {
  let [here, left] = [from, metres];
  for (let next = way[0]; next; next = way[0]) {
    const gap = metresBetween(here, next);
    if (gap > left) return partWay(here, next, left / gap);
    [here, left] = [next, left - gap];
    way.shift();
  }
  return here;
}

// The times of a plain route, which may be late for a while. A vehicle that is late is put back to when the
// window closed, and the seconds are counted (Nagata, Bräysy and Dullaert, 2010). So one late stop does not make
// all the rest late, and what a change adds is known from its two neighbours.

import type { NodeOn } from './Node.ts';

type Node = NodeOn<unknown>;

export const startOf = (node: Node, arrival: number): number =>
  arrival <= node.opens ? node.opens : Math.min(arrival, node.closes);

/** Gives the seconds late. */
export function timeRoute(start: Node, end: Node): number {
  let late = 0;
  let time = start.leaves;
  for (let from = start; from !== end; from = from.next) {
    const node = from.next;
    time += from.legTime;
    if (time > node.closes) late += time - node.closes;
    time = startOf(node, time) + node.service;
    node.leaves = time;
  }
  time = end.latest;
  for (let node = end.previous; node !== start; node = node.previous) {
    time = startOf(node, time - node.legTime - node.service);
    node.latest = time;
  }
  return late;
}

/** Outwards from a new stop, until the times are as they were. */
export function timeAround(added: Node): void {
  let time = added.previous.leaves;
  for (let node = added; node.order; node = node.next) {
    time = startOf(node, time + node.previous.legTime) + node.service;
    if (time === node.leaves && node !== added) break;
    node.leaves = time;
  }
  time = added.next.latest;
  for (let node = added; node.order; node = node.previous) {
    time = startOf(node, time - node.legTime - node.service);
    if (time === node.latest && node !== added) break;
    node.latest = time;
  }
}

/** The seconds late that a trip of `seconds` from one node to another adds to those before and after it. */
export const lateBetween = (from: Node, seconds: number, to: Node): number =>
  Math.max(0, from.leaves + seconds - to.latest);

// Ways to cut routes and join them differently. Removing a few stops at a time cannot do what they do.

import { newStack, type Stack } from './links.ts';
import type { PlainPlan } from './plainPlan.ts';

export function newSplices({ stopCount, next, previous, tourOf, typeOf, startOf, endOf, fill }: PlainPlan) {
  const [one, two] = [newStack(stopCount), newStack(stopCount)];

  /** Adds the stops after one node, up to and with another. */
  function forwards(into: Stack, after: number, last: number): void {
    for (let node = after; node !== last; node = next[node]!) into.items[into.count++] = next[node]!;
  }

  function backwards(into: Stack, after: number, last: number): void {
    for (let node = last; node !== after; node = previous[node]!) into.items[into.count++] = node;
  }

  const lastWith = (node: number): number => previous[endOf(tourOf[node]!)]!;

  function begin(into: Stack, last: number): void {
    into.count = 0;
    forwards(into, startOf(tourOf[last]!), last);
  }

  function refill(a: number, b: number, typeOfB: number): void {
    const tourOfB = tourOf[b]!;
    fill(tourOf[a]!, typeOf[tourOf[a]!]!, one);
    if (b !== a) fill(tourOfB, typeOfB, two);
  }

  /** Swaps what comes after a node of each of two tours. The second may be given a vehicle. */
  function swapTails(a: number, b: number, typeOfB: number): void {
    begin(one, a);
    forwards(one, b, lastWith(b));
    begin(two, b);
    forwards(two, a, lastWith(a));
    refill(a, b, typeOfB);
  }

  /** One tour goes from `a` to `b` and home the way that `b`'s came; the other does the two tails. */
  function joinHeads(a: number, b: number): void {
    begin(one, a);
    backwards(one, startOf(tourOf[b]!), b);
    two.count = 0;
    backwards(two, a, lastWith(a));
    forwards(two, b, lastWith(b));
    refill(a, b, typeOf[tourOf[b]!]!);
  }

  /** Turns round what lies after `a`, up to `b`. */
  function reverse(a: number, b: number): void {
    begin(one, a);
    backwards(one, a, b);
    forwards(one, b, lastWith(b));
    refill(a, a, 0);
  }

  /** Swaps what lies after `a` up to `b` with what lies after `b` up to `c`. */
  function swapStretches(a: number, b: number, c: number): void {
    begin(one, a);
    forwards(one, b, c);
    forwards(one, a, b);
    forwards(one, c, lastWith(c));
    refill(a, a, 0);
  }

  return { swapTails, joinHeads, reverse, swapStretches };
}

export type Splices = ReturnType<typeof newSplices>;

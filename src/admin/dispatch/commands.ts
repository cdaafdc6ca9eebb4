import { canMove, isOnBoard } from '../../../domain/orders/lifecycle.ts';
import { clickOrder, NOTHING, selectOrders } from '../map/selection.ts';
import type { OrderItem } from '../map/useScene.ts';
import { assignmentOf, nudgeOf } from './moves.ts';
import type { DeskState } from './useDesk.ts';

export const ORDER_COMMANDS = ['assign', 'unassign', 'hand_over', 'earlier', 'later', 'cancel'] as const;

type Run = (() => void) | undefined;

function nudging({ scene, selection, selected: [order, other], mover }: DeskState, step: 1 | -1): Run {
  if (!order?.user_id || other) return undefined;
  const stops = scene.routes.get(order.user_id) ?? [];
  const own = stops.filter(({ order_id }) => order_id === order.id);
  const stop = own.find(({ job_id }) => job_id === selection.jobId) ?? own.at(-1);
  const move = stop && nudgeOf(order.user_id, stops, stop.job_id, step);
  return move ? () => mover.isBusy || mover.make(move) : undefined;
}

/** What can be done with the selection, for the bar, the menu and the keys alike. What cannot is undefined. */
export function orderCommands(desk: DeskState): Record<(typeof ORDER_COMMANDS)[number], Run> {
  const { selected, mover, ask } = desk;
  const movable = selected.filter((order) => canMove(order, 'assigned'));
  const held = movable.filter(({ user_id }) => user_id !== null);
  const cancellable = selected.filter((order) => canMove(order, 'order_cancelled'));
  const carried = selected.filter(({ status }) => isOnBoard(status));
  const hasOneCarrier = new Set(carried.map(({ user_id }) => user_id)).size === 1;
  return {
    hand_over: hasOneCarrier ? () => ask({ kind: 'hand_over', orders: carried }) : undefined,
    assign: movable[0] && (() => ask({ kind: 'assign', orders: movable })),
    unassign: held[0] && (() => mover.make(assignmentOf(held, null))),
    earlier: nudging(desk, -1),
    later: nudging(desk, 1),
    cancel: cancellable[0] && (() => ask({ kind: 'cancel', orders: cancellable })),
  };
}

type Keys = Pick<KeyboardEvent, 'key' | 'shiftKey' | 'ctrlKey' | 'metaKey' | 'altKey'>;

/** What a key does. `list` is the list that the arrows move through. */
export function commandFor(
  keys: Keys,
  desk: DeskState,
  list: readonly OrderItem[],
  open: (id: number) => void,
): Run {
  const { scene, selection, select, selected, mover } = desk;
  const ids = list.map(({ id }) => id);
  const key = keys.key.toLowerCase();

  function step(by: number): void {
    const id = ids[Math.max(0, ids.indexOf(selection.leadId ?? 0) + by)];
    if (id) select(clickOrder(selection, id, keys, ids));
  }
  /** Goes round the orders at risk, those that can still be given to someone first. */
  function nextRisk(): void {
    const isFixed = ({ order }: OrderItem): number =>
      order.user_id ? 2 - Number(canMove(order, 'assigned')) : 0;
    const risky = scene.picked.orders
      .filter(({ state }) => state === 'on_risk')
      .sort((a, b) => isFixed(a) - isFixed(b));
    const place = risky.findIndex(({ id }) => id === selection.leadId);
    const wasJustGiven = selected[0]?.user_id && risky[0] && !risky[0].order.user_id;
    const next = risky[wasJustGiven ? 0 : (place + 1) % risky.length];
    if (next) select(selectOrders([next.id]));
  }

  // Some keyboards type a bracket with Ctrl and Alt.
  if ((keys.ctrlKey || keys.metaKey) && !keys.altKey)
    return { a: () => select(selectOrders(ids)), z: mover.undo }[key];
  const commands = orderCommands(desk);
  const byKey: Record<string, Run> = {
    j: () => step(1),
    arrowdown: () => step(1),
    k: () => step(-1),
    arrowup: () => step(-1),
    b: () => desk.ask({ kind: 'book', orders: [] }),
    n: nextRisk,
    a: commands.assign,
    u: commands.unassign,
    h: commands.hand_over,
    '[': commands.earlier,
    ']': commands.later,
    c: commands.cancel,
    z: mover.undo,
    o: selected[0] && (() => open(selected[0]?.id ?? 0)),
    f: () => document.querySelector<HTMLElement>('.live-search')?.focus(),
    escape: () => select(NOTHING),
  };
  return byKey[key];
}

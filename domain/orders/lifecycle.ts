export const ORDER_STATUSES = [
  'open',
  'queued',
  'dispatching',
  'assigned',
  'order_arrived',
  'pickup_started',
  'pickup_arrived',
  'pickup_done',
  'delivery_started',
  'delivery_arrived',
  'delivery_done',
  'on_hold',
  'order_cancelled',
  'archived',
] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];

export const STATUS_ALIASES: Record<string, OrderStatus> = {
  order_dispatching: 'dispatching',
  order_assigned: 'assigned',
};

/** An order in one of these waits for a driver. Going back to one is a reset. */
export const WAITING_STATUSES: readonly OrderStatus[] = ['open', 'dispatching', 'queued'];

/** A driver's steps, in order. `order_arrived` means that the driver has accepted. */
export const DRIVER_STEPS: readonly OrderStatus[] = [
  'assigned',
  'order_arrived',
  'pickup_started',
  'pickup_arrived',
  'pickup_done',
  'delivery_started',
  'delivery_arrived',
  'delivery_done',
];

export const ENDED_STATUSES: readonly OrderStatus[] = ['delivery_done', 'order_cancelled', 'archived'];

const RESET = WAITING_STATUSES;
const HALT: readonly OrderStatus[] = ['on_hold', 'order_cancelled'];

/** A move to `assigned` from a status that has a driver is a reassignment. */
const MOVES: Record<OrderStatus, readonly OrderStatus[]> = {
  open: ['dispatching', 'assigned', 'queued', ...HALT],
  queued: ['open', 'assigned', 'delivery_done', ...HALT],
  dispatching: ['assigned', ...RESET, ...HALT],
  assigned: ['order_arrived', 'assigned', ...RESET, ...HALT],
  order_arrived: ['pickup_started', 'assigned', ...RESET, ...HALT],
  pickup_started: ['pickup_arrived', 'assigned', ...RESET, ...HALT],
  pickup_arrived: ['pickup_done', 'assigned', ...RESET, ...HALT],
  pickup_done: ['delivery_started', 'queued', ...HALT],
  delivery_started: ['delivery_arrived', 'pickup_done', ...HALT],
  delivery_arrived: ['delivery_done', ...HALT],
  on_hold: ['delivery_started', 'assigned', ...RESET, 'order_cancelled'],
  delivery_done: ['archived', 'open'],
  order_cancelled: ['archived', ...RESET],
  archived: [],
};

interface Standing {
  status: OrderStatus;
  status_before_hold: OrderStatus | null;
}

export function allowedMoves({ status, status_before_hold }: Standing): OrderStatus[] {
  const resumed = status === 'on_hold' && status_before_hold ? [status_before_hold] : [];
  return [...new Set([...resumed, ...MOVES[status]])];
}

export const canMove = (order: Standing, to: OrderStatus): boolean => allowedMoves(order).includes(to);

export const hasEnded = (status: OrderStatus): boolean => ENDED_STATUSES.includes(status);

export const isWaiting = (status: OrderStatus): boolean => WAITING_STATUSES.includes(status);

export const needsDriver = (status: OrderStatus): boolean =>
  DRIVER_STEPS.includes(status) && !hasEnded(status);

/** Whether `status` is `step` or one of the driver's steps after it. */
export const hasReached = (status: OrderStatus, step: OrderStatus): boolean =>
  DRIVER_STEPS.indexOf(status) >= DRIVER_STEPS.indexOf(step);

export const STATUS_GROUPS = ['pending', 'on_route', 'completed'] as const;
export type StatusGroup = (typeof STATUS_GROUPS)[number];

export function statusGroup(status: OrderStatus): StatusGroup {
  if (hasEnded(status)) return 'completed';
  return hasReached(status, 'pickup_started') ? 'on_route' : 'pending';
}

/** It has a driver, who has yet to pick it up. */
export const isToCollect = (status: OrderStatus): boolean =>
  hasReached(status, 'assigned') && !hasReached(status, 'pickup_done');

/** Its driver is carrying it to the drop-off. */
export const isOnBoard = (status: OrderStatus): boolean =>
  hasReached(status, 'pickup_done') && !hasEnded(status);

/** What an arrival that is taken back leaves. */
export const BEFORE_ARRIVAL: Partial<Record<OrderStatus, OrderStatus>> = {
  pickup_arrived: 'pickup_started',
  delivery_arrived: 'delivery_started',
};

/** Whether its driver has set off for the stop, or is at it. */
export const isUnderWay = ({ kind, order_status }: { kind: string; order_status: OrderStatus }): boolean =>
  order_status === `${kind}_started` || order_status === `${kind}_arrived`;

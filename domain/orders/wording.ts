import type { OrderStatus } from './lifecycle.ts';

export const WORDINGS = ['generic', 'food', 'food-informal', 'pharmacy-informal'] as const;
export type Wording = (typeof WORDINGS)[number];

/** A customer is told less than a dispatcher: several statuses read as one stage. */
const STAGES: Record<OrderStatus, string> = {
  open: 'received',
  queued: 'received',
  dispatching: 'received',
  assigned: 'collecting',
  order_arrived: 'collecting',
  pickup_started: 'collecting',
  pickup_arrived: 'collecting',
  pickup_done: 'collected',
  delivery_started: 'on_the_way',
  delivery_arrived: 'arrived',
  delivery_done: 'delivered',
  on_hold: 'delayed',
  order_cancelled: 'cancelled',
  archived: 'closed',
};

/** The key of the text that tells a customer of this status, in the words of the company's sector. */
export const sectorLabelKey = (wording: Wording, status: OrderStatus): string =>
  `sectors.${wording}.${STAGES[status]}`;

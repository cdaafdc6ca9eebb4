import type { OrderStatus } from './lifecycle.ts';

export const SEARCHED = ['orders', 'customers', 'users', 'places'] as const;

/** One record that the console's search box found. */
export interface SearchHit {
  resource: (typeof SEARCHED)[number];
  id: number;
  title: string;
  detail: string;
  order_status: OrderStatus | null;
}

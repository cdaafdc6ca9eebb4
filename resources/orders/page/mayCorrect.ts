import { mayI } from '../../../dataProviders/authProvider.ts';
import type { Order } from '../../../domain/entities/order.ts';
import { hasEnded, hasReached } from '../../../domain/orders/lifecycle.ts';

/** A merchant's clerk may until it is collected, and dispatch until it has ended. */
export const mayCorrect = ({ status, status_before_hold }: Order): boolean =>
  !hasEnded(status) &&
  mayI('orders', hasReached(status_before_hold ?? status, 'pickup_done') ? 'dispatch' : 'edit');

import type { MoneyLine } from '../orders/moneyLines.ts';

/** A money line with how its visit stands. `driver_id` is whom it concerns. */
export interface SettledLine extends Pick<MoneyLine, 'order_id' | 'kind' | 'reason' | 'amount' | 'currency'> {
  is_done: boolean;
  driver_id: number | null;
}

/** These are added for what has already happened, so they stand however the order ends. */
const FOR_WHAT_HAPPENED = ['waiting', 'late_cancel', 'second_attempt', 'extra'];

/** A price is owed once its visit is made. Cash is cash. */
export const isOwed = ({ kind, reason, is_done }: SettledLine): boolean =>
  kind === 'cash' || is_done || FOR_WHAT_HAPPENED.includes(reason);

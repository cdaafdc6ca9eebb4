import { sum } from '../../../../domain/collections/lists.ts';
import type { Cash } from '../../../../domain/money/ledger/facts.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import { logEvent } from '../events/events.ts';
import { parcelsOf } from '../goods/custody.ts';
import type { CheckedMove } from '../moves/move.ts';
import { editOrder } from '../orders/orderRows.ts';
import type { Change } from '../runs/change.ts';
import { noteFacts } from './noteFacts.ts';

/** An order that was delivered in part goes out again for the rest. What its customer has paid is not due a second time. */
export async function keepCashForPart(change: Change, { order, to }: CheckedMove): Promise<void> {
  const isPaid = ({ visit, day, is_for_part }: Cash): boolean =>
    visit === 'delivery' && day !== null && !is_for_part;
  if (!hasEnded(order.status) || hasEnded(to) || !order.money_facts.cash.some(isPaid)) return;
  const parcels = await parcelsOf(change, order.id);
  const delivered = parcels.filter(({ holder }) => holder === 'customer');
  if (delivered.length === 0 || delivered.length === parcels.length) return;

  await noteFacts(change, order.id, 'reset', (facts) => ({
    ...facts,
    cash: facts.cash.map((cash) => (isPaid(cash) ? { ...cash, is_for_part: true } : cash)),
  }));
  const paid = sum(order.money_facts.cash.filter(isPaid).map(({ amount }) => amount));
  const [before, after] = [order.cash_due, Math.max(0, order.cash_due - paid)];
  if (before === after) return;
  await editOrder(change, order.id, { cash_due: after });
  await logEvent(change, order.id, {
    event_type: 'corrected',
    details: { changes: { cash_due: { before, after } } },
  });
}

import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import type { Order } from '../../../domain/entities/order.ts';
import { mergeLines } from '../../../domain/money/pricing.ts';
import type { OrderParts } from '../../../domain/orders/parts.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { PlainTable } from '../../common/lists/PlainTable.tsx';
import { OrderPanel } from '../page/OrderPanel.tsx';
import { useLineName } from '../useLineName.ts';
import { joined } from '../wordsOf.ts';

type Line = OrderParts['money_lines'][number];

const HEADINGS = ['orders.money.when', 'orders.money.cause', 'orders.money.for', 'orders.money.amount'];

/** Each line as it was posted, for an order whose money has changed since it was booked. */
export function MoneyHistory({ order, lines }: { order: Order; lines: Line[] }): ReactNode {
  const [translate, format, nameOf] = [useTranslate(), useFormat(), useLineName()];
  const postingOf = ({ created_at, cause }: Line): string => `${created_at} ${cause}`;
  // Pay that only goes into its driver's name is no change.
  const changes = mergeLines(lines, (line) => [postingOf(line), line.kind, line.reason, line.note]);
  if (
    changes.every(({ kind, cause }) => cause === 'booked' || (kind === 'cash' && cause !== 'cash_corrected'))
  )
    return null;
  const rows = changes.map((line, index) => {
    const before = changes[index - 1];
    const isFirst = !before || postingOf(before) !== postingOf(line);
    return [
      isFirst && format.moment(line.created_at, order.time_zone),
      isFirst && line.cause && translate(`pricing.causes.${line.cause}`),
      joined([translate(`orders.money.${line.kind}`), line.kind !== 'cash' && nameOf(line), line.user_name]),
      format.money(line.amount, order.currency),
    ];
  });
  return (
    <OrderPanel title="pricing.history">
      <PlainTable headings={HEADINGS} rows={rows} numericFrom={3} />
    </OrderPanel>
  );
}

import { Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import type { Order } from '../../../domain/entities/order.ts';
import { mergeLines, sumOf } from '../../../domain/money/pricing.ts';
import { hasEnded } from '../../../domain/orders/lifecycle.ts';
import type { MoneyReason } from '../../../domain/orders/moneyLines.ts';
import { MONEY_REASONS } from '../../../domain/orders/moneyLines.ts';
import type { OrderParts } from '../../../domain/orders/parts.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { DialogButton } from '../../common/commands/DialogButton.tsx';
import { Facts } from '../../common/layout/Facts.tsx';
import { PlainTable } from '../../common/lists/PlainTable.tsx';
import { OrderPanel, PanelGrid } from '../page/OrderPanel.tsx';
import { useLineName } from '../useLineName.ts';
import { joined } from '../wordsOf.ts';
import { CorrectCashDialog } from './CorrectCashDialog.tsx';
import { MoneyHistory } from './MoneyHistory.tsx';

type Line = OrderParts['money_lines'][number];

interface Props {
  order: Order;
  lines: Line[];
}

/** The rest need no more than their names. */
const EXPLAINED: MoneyReason[] = [
  'extra_drop',
  'minimum',
  'waived',
  'not_delivered',
  'late_cancel',
  'second_attempt',
  'adjustment',
];

/** What the lines come to now. One that was taken back again is only in the history. */
const standing = (lines: Line[], kind: Line['kind']): Line[] =>
  mergeLines(
    lines.filter((line) => line.kind === kind),
    ({ reason, note, user_id }) => [reason, note, user_id],
  ).sort((a, b) => MONEY_REASONS.indexOf(a.reason) - MONEY_REASONS.indexOf(b.reason));

function Remarked({ text, remark }: { text: string; remark: ReactNode }): ReactElement {
  return (
    <>
      {text}
      <Typography variant="caption" color="textSecondary" component="div">
        {remark}
      </Typography>
    </>
  );
}

function Sums({ order, lines, remarkOf }: Props & { remarkOf: (line: Line) => ReactNode }): ReactElement {
  const [translate, format, nameOf] = [useTranslate(), useFormat(), useLineName()];
  const money = (amount: number): string => format.money(amount, order.currency);
  const rows = lines.map((line) => [
    <Remarked key="for" text={nameOf(line)} remark={remarkOf(line)} />,
    money(line.amount),
  ]);
  const total = [
    <strong key="for">{translate('orders.total')}</strong>,
    <strong key="sum">{money(sumOf(lines))}</strong>,
  ];
  return (
    <PlainTable
      headings={['orders.money.for', 'orders.money.amount']}
      rows={[...rows, total]}
      numericFrom={1}
    />
  );
}

function PricePanel({ order, lines }: Props): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const charges = standing(lines, 'charge');
  function remarkOf({ reason }: Line): ReactNode {
    if (reason === 'distance' && order.distance) return format.distance(order.distance);
    if (reason === 'weight' && order.weight) return format.weight(order.weight);
    if (reason === 'delivery' && order.status === 'order_cancelled')
      return translate('pricing.why.reached_door');
    if (reason === 'delivery' && order.booking_id) return translate('pricing.why.booking');
    return EXPLAINED.includes(reason) && translate(`pricing.why.${reason}`);
  }
  return (
    <OrderPanel title="resources.orders.fields.price_for_company">
      <Sums order={order} lines={charges} remarkOf={remarkOf} />
    </OrderPanel>
  );
}

function CashPanel({ order, lines }: Props): ReactNode {
  const [translate, format] = [useTranslate(), useFormat()];
  const taken = mergeLines(
    lines.filter(({ kind }) => kind === 'cash'),
    ({ job_id, user_id }) => [job_id, user_id],
  );
  const due = order.cash_due + order.pickup_cash_due;
  if (taken.length === 0 && due === 0) return null;
  const wasVisited = taken.length > 0 || (hasEnded(order.status) && order.status !== 'order_cancelled');
  const correct = wasVisited && mayI('cash', 'correct') && (
    <DialogButton
      label="cash.correct"
      dialog={(onClose) => <CorrectCashDialog order={order} taken={taken} onClose={onClose} />}
    />
  );
  const amounts = taken.map(({ amount, user_name }) =>
    joined([format.money(amount, order.currency), user_name]),
  );
  return (
    <OrderPanel title="orders.money.cash" actions={correct}>
      <Facts
        facts={[
          ['cash.due', format.money(due, order.currency)],
          ['cash.collected', amounts.join('\n') || translate('cash.none_taken')],
        ]}
      />
    </OrderPanel>
  );
}

/** Why an order costs and pays what it does. */
export function MoneyPanels({ order, lines }: Props): ReactElement {
  const translate = useTranslate();
  return (
    <>
      <PanelGrid>
        <PricePanel order={order} lines={lines} />
        {mayI('orders', 'read_pay') && (
          <OrderPanel title="resources.orders.fields.price_for_driver">
            <Sums
              order={order}
              lines={standing(lines, 'pay')}
              remarkOf={({ user_name }) => user_name ?? translate('pricing.whoever_delivers')}
            />
          </OrderPanel>
        )}
        <CashPanel order={order} lines={lines} />
      </PanelGrid>
      <MoneyHistory order={order} lines={lines} />
    </>
  );
}

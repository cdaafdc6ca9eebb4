import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { Instant } from '../../../domain/time/instants.ts';
import { joined } from '../../../resources/orders/wordsOf.ts';
import { useFormat } from '../../ui/format.ts';
import { StatusChip } from '../../ui/StatusChip.tsx';
import { useAlarmWords } from '../drawer/lines.tsx';
import type { OrderItem } from '../map/useScene.ts';

/** The street first, and then what is wrong. */
export function OrderSummary({
  item: { order, state },
  now,
}: {
  item: OrderItem;
  now: Instant;
}): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const why = useAlarmWords(now);
  const alarm = joined([
    state === 'on_risk' && why(order),
    !(order.location && order.pickup_location) && translate('orders.no_pin'),
  ]);
  return (
    <div className="summary">
      <div className="beside">
        <b className="grow">{order.address_line_1}</b>
        <span>{translate('phone.due', { time: format.moment(order.deadline_at, order.time_zone) })}</span>
      </div>
      {alarm && <div className="alarm">{alarm}</div>}
      <div className="muted">{joined([order.number, order.pickup_name ?? order.pickup_address])}</div>
      <div className="facts">
        <StatusChip status={order.status} />
        {joined([
          order.driver_name,
          order.eta_at && translate('board.eta', { time: format.time(order.eta_at, order.time_zone) }),
          order.unread_messages > 0 &&
            translate('orders.messages.unread', { smart_count: order.unread_messages }),
        ])}
      </div>
    </div>
  );
}

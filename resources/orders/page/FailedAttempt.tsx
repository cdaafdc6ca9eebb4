import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import { useFormat } from '../../../src/ui/format.ts';

/** Says why an order is on hold, if it is because its driver could not pick it up or deliver it. */
export function FailedAttempt({ order }: { order: Order }): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const { data: events = [] } = useOrderDetail('GET /orders/{id}/events', order.id);
  const place = events.findLastIndex(
    ({ event_type, order_status }) => event_type === 'status_change' && order_status === 'on_hold',
  );
  const [before, hold] = [events[place - 1], events[place]];
  const isPickup = before?.event_type === 'pickup_failed';
  if (!hold || (!isPickup && hold.details.from !== 'delivery_arrived')) return null;
  const { reason, resolution_additional_info } = (isPickup ? before : hold).details;
  const time = format.moment(hold.occurred_at, order.time_zone);
  const when = isPickup
    ? `${translate('orders.log.pickup_failed')} · ${time}`
    : translate('runs.failed_at', { time });
  return (
    <Alert severity="warning" role="note">
      {[when, reason, resolution_additional_info].filter(Boolean).join(' · ')}
    </Alert>
  );
}

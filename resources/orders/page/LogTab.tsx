import { Box, Card, Link, Typography } from '@mui/material';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { useRecordContext, useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import { type Order, order as orderEntity } from '../../../domain/entities/order.ts';
import type { OrderEvent } from '../../../domain/orders/events.ts';
import type { BasketItem } from '../../../domain/orders/input.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { StatusChip } from '../../../src/ui/StatusChip.tsx';
import { ChangeList } from '../../common/history/ChangeList.tsx';
import { Loaded } from '../../common/layout/Loaded.tsx';
import { PlainTable } from '../../common/lists/PlainTable.tsx';
import { joined, orderPath } from '../wordsOf.ts';
import { useWhyChosen } from './useWhyChosen.ts';

type OrderChanges = ComponentProps<typeof ChangeList>['changes'];

/** A basket and metadata, each as one line. */
function inWords(name: string, value: unknown, money: (amount: number) => string): unknown {
  if (name === 'metadata') return JSON.stringify(value);
  if (name !== 'items') return value;
  const lines = (value as BasketItem[]).map(({ quantity, name, ...prices }) => {
    const price = prices.final_price ?? prices.original_price ?? prices.total_price;
    return `${quantity} × ${name}${typeof price === 'number' ? ` (${money(price)})` : ''}`;
  });
  return lines.join(', ') || null;
}

function Changed({ changes, heading }: { changes: OrderChanges | undefined; heading?: string }): ReactNode {
  const format = useFormat();
  const order = useRecordContext<Order>() as Order;
  const money = (amount: number): string => format.money(amount, order.currency);
  const worded = Object.entries(changes ?? {}).map(([name, { before, after }]) => [
    name,
    { before: inWords(name, before, money), after: inWords(name, after, money) },
  ]);
  if (worded.length === 0) return null;
  return (
    <Box sx={{ mt: 0.5 }}>
      {heading && (
        <Typography variant="subtitle2" component="div">
          {heading}
        </Typography>
      )}
      <ChangeList entity={orderEntity} changes={Object.fromEntries(worded)} />
    </Box>
  );
}

function EventLine({ event: { event_type, order_status, details } }: { event: OrderEvent }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const { currency } = useRecordContext<Order>() as Order;
  const rules = details.rules_passed?.map((rule) => translate(`errors.field.obstacle_${rule}`)).join(', ');
  const remarks = joined([
    details.driver_name,
    details.driver_names?.join(', '),
    useWhyChosen(details.why),
    details.by_position && translate('why.by_position'),
    details.metres_from_stop && translate('why.far_from_stop', { metres: details.metres_from_stop }),
    details.stars && '★'.repeat(details.stars),
    details.proof && translate(`driver.proofs.${details.proof}`),
    details.occasion && translate(`told.occasions.${details.occasion}`),
    details.channel && translate(`told.channels.${details.channel}`),
    details.reported && translate(`status.${details.reported}`),
    details.way_point_name,
    details.cash &&
      [details.cash.before, details.cash.after]
        .map((amount) => format.money(amount ?? 0, currency))
        .join(' → '),
    details.stop_place && translate('orders.log.stop_place', details.stop_place),
    details.rejected && translate('orders.reject.done'),
    details.after_edit && translate(`orders.log.after_edit.${details.after_edit}`),
    details.forced && translate('orders.log.forced'),
    rules && translate('orders.log.rules_passed', { rules }),
    details.booked_with && translate('orders.log.booked_with', { number: details.booked_with }),
    details.undone && translate('orders.log.undone'),
    details.left_with && translate(`problems.left_with.${details.left_with}`),
    details.moved_to && format.day(details.moved_to.day),
    details.leave_with && translate(`problems.left_with.${details.leave_with}`),
    details.leave_with === null && translate('orders.log.not_to_be_left'),
    details.reason,
    details.resolution_additional_info,
    details.text,
  ]);
  return (
    <>
      <Box
        sx={{
          display: 'flex',
          flexWrap: 'wrap',
          alignItems: 'center',
          columnGap: 1,
          overflowWrap: 'anywhere',
        }}
      >
        {translate(`orders.log.${event_type}`)}
        {event_type === 'status_change' && order_status && <StatusChip status={order_status} />}
        {details.order_id && (
          <Link component={RouterLink} to={orderPath(details.order_id)}>
            {details.number}
          </Link>
        )}
        <Box sx={{ color: 'text.secondary' }}>{remarks}</Box>
      </Box>
      <Changed changes={event_type === 'prices_changed' ? (details as OrderChanges) : details.changes} />
      <Changed changes={details.pickup_changes} heading={translate('orders.pickup')} />
    </>
  );
}

export function LogTab({ order }: { order: Order }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const rowOf = (event: OrderEvent): ReactNode[] => [
    format.moment(event.occurred_at, order.time_zone),
    event.actor_name ?? translate('history.system'),
    <EventLine key={event.id} event={event} />,
  ];
  return (
    <Loaded query={useOrderDetail('GET /orders/{id}/events', order.id)}>
      {(events) => (
        <Card sx={{ '& td:not(:last-child)': { width: 140, whiteSpace: 'nowrap' } }}>
          <PlainTable headings={['runs.time', 'orders.who', 'orders.what']} rows={events.map(rowOf)} />
        </Card>
      )}
    </Loaded>
  );
}

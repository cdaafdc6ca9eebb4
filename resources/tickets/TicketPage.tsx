import { Box, Card, Chip, Link, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useGetOne, useTranslate } from 'react-admin';
import { Link as RouterLink, useParams } from 'react-router';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import type { Order } from '../../domain/entities/order.ts';
import type { Ticket } from '../../domain/entities/ticket.ts';
import { useFormat } from '../../src/ui/format.ts';
import { StatusChip } from '../../src/ui/StatusChip.tsx';
import { useLabels } from '../common/fields/labels.ts';
import { Conversation } from '../common/layout/Conversation.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { Page } from '../common/layout/Page.tsx';
import { useIsPhone } from '../common/layout/useIsPhone.ts';
import { DriverContact } from '../drivers/DriverContact.tsx';
import { Lateness } from '../orders/Lateness.tsx';
import { MapCard } from '../orders/page/MapCard.tsx';
import { OrderActions } from '../orders/page/OrderActions.tsx';
import { useMessagesRead } from '../orders/useMessagesRead.ts';
import { joined, orderPath } from '../orders/wordsOf.ts';
import { TicketButtons } from './TicketButtons.tsx';
import type { NamedTicket } from './TicketCard.tsx';
import { TicketStoryCards } from './TicketStoryCards.tsx';

/** The order with its commands, so that the problem can be mended from here. */
function ItsOrder({ id, ticket }: { id: number; ticket: NamedTicket }): ReactNode {
  const { data: order } = useGetOne<Order>('orders', { id });
  const isPhone = useIsPhone();
  if (!order) return null;
  const { user_id: driverId, driver_name: driverName } = order.user_id
    ? order
    : { ...ticket, user_id: ticket.driver_id };
  return (
    <Box sx={{ display: 'grid', gap: 1.5, order: isPhone ? -1 : 0 }}>
      <Card sx={{ p: 2, display: 'grid', gap: 1 }}>
        <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
          <Link component={RouterLink} to={orderPath(id)} sx={{ fontWeight: 650 }}>
            {order.number}
          </Link>
          <StatusChip status={order.status} />
          <Lateness order={order} />
        </Box>
        <Typography variant="body2">
          {joined([
            joined([order.place_name ?? order.pickup_address, order.address_line_1], ' → '),
            !isPhone && order.driver_name,
          ])}
        </Typography>
        {isPhone && driverId && <DriverContact id={driverId} name={driverName} />}
        <Box
          sx={{
            display: 'flex',
            flexWrap: 'wrap',
            gap: 1,
            '& > button': isPhone ? { flex: '1 1 auto', px: 1 } : {},
          }}
        >
          <OrderActions order={order} />
        </Box>
      </Card>
      {!isPhone && <MapCard order={order} />}
    </Box>
  );
}

/** A message from a driver or a merchant is answered on its order, where they can read it. Other replies stay in the office. */
function Replies({ ticket, zone }: { ticket: Ticket; zone: string | undefined }): ReactElement {
  const isMessage = ticket.kind === 'message';
  const owner = isMessage ? 'orders' : 'tickets';
  const params = { id: Number(isMessage ? ticket.order_id : ticket.id) };
  const query = useQuery({
    queryKey: isMessage
      ? ['order', ticket.order_id, 'GET /orders/{id}/messages']
      : ['tickets', ticket.id, 'messages'],
    queryFn: () => call(`GET /${owner}/{id}/messages`, { params }),
    meta: { tables: ['tickets'] },
  });
  useMessagesRead(isMessage ? ticket.order_id : null, query.data);
  return (
    <Conversation
      query={query}
      postMessage={(text) => call(`POST /${owner}/{id}/messages`, { params, body: { message: { text } } })}
      zone={zone}
      help={isMessage ? 'orders.messages.help' : 'tickets.reply_help'}
    />
  );
}

function TicketView({ ticket }: { ticket: NamedTicket }): ReactElement {
  const translate = useTranslate();
  const labels = useLabels('tickets');
  const format = useFormat();
  const zone = useCity(ticket.city_id)?.time_zone;
  const isPhone = useIsPhone();
  const isAboutGoods = ['report_kept', 'goods_given_up', 'goods_left', 'driver_silent'].includes(ticket.kind);
  const title = ticket.kind === 'manual' ? ticket.subject : labels.choice(ticket.kind);
  return (
    <Page
      title={title ?? ''}
      badge={<Chip size="small" label={labels.choice(ticket.status)} />}
      actions={<TicketButtons ticket={ticket} variant="outlined" />}
    >
      <Typography color="textSecondary">
        {joined([
          format.moment(ticket.created_at, zone),
          ticket.author_name ?? ticket.driver_name,
          ticket.kind !== 'manual' && ticket.kind !== 'message' && !isAboutGoods && ticket.subject,
          ticket.owner_name && translate('tickets.owned_by', { name: ticket.owner_name }),
        ])}
      </Typography>
      {isPhone && ticket.driver_id && (!ticket.order_id || ticket.kind === 'driver_silent') && (
        <DriverContact id={ticket.driver_id} name={ticket.driver_name} />
      )}
      {isAboutGoods && <TicketStoryCards ticket={ticket} zone={zone} />}
      <Box sx={{ display: 'grid', gridTemplateColumns: { md: '1fr 1fr' }, alignItems: 'start', gap: 1.5 }}>
        <Replies ticket={ticket} zone={zone} />
        {ticket.order_id && ticket.kind !== 'driver_silent' && (
          <ItsOrder id={ticket.order_id} ticket={ticket} />
        )}
      </Box>
    </Page>
  );
}

export function TicketPage(): ReactElement {
  const query = useGetOne<NamedTicket>(
    'tickets',
    { id: Number(useParams().id) },
    { meta: { tables: ['tickets'] } },
  );
  return <Loaded query={query}>{(ticket) => <TicketView ticket={ticket} />}</Loaded>;
}

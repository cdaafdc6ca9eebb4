import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useRecordContext, useTranslate } from 'react-admin';
import { useCity } from '../../dataProviders/cities.ts';
import type { Ticket } from '../../domain/entities/ticket.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useLabels } from '../common/fields/labels.ts';
import { joined } from '../orders/wordsOf.ts';

export type NamedTicket = Ticket & Record<'owner_name' | 'driver_name' | 'order_name', string | null>;

/** A ticket in a list on a phone. */
export function TicketCard(): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const labels = useLabels('tickets');
  const ticket = useRecordContext() as NamedTicket;
  const zone = useCity(ticket.city_id)?.time_zone;
  return (
    <>
      <Box sx={{ display: 'flex', justifyContent: 'space-between', alignItems: 'baseline', gap: 1 }}>
        <Typography sx={{ fontWeight: 650 }}>{labels.choice(ticket.kind)}</Typography>
        <Typography variant="body2" sx={{ flex: 'none' }}>
          {format.moment(ticket.created_at, zone)}
        </Typography>
      </Box>
      {ticket.subject && <Typography>{ticket.subject}</Typography>}
      <Typography variant="body2" color="textSecondary">
        {joined([
          ticket.status === 'closed' && labels.choice(ticket.status),
          ticket.author_name ?? ticket.driver_name,
          ticket.order_name && `${translate('orders.number')} ${ticket.order_name}`,
          ticket.owner_name && translate('tickets.owned_by', { name: ticket.owner_name }),
        ])}
      </Typography>
    </>
  );
}

import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { storedSession } from '../../dataProviders/session.ts';
import { setTicketStatus, takeTicket } from '../../dataProviders/tickets.ts';
import type { Ticket } from '../../domain/entities/ticket.ts';
import { useCommand } from '../common/commands/useCommand.ts';

const OUTCOME = { failed: 'tickets.failed', changes: ['tickets'] };

export function TicketButtons({ ticket, variant }: { ticket: Ticket; variant?: 'outlined' }): ReactElement {
  const translate = useTranslate();
  const isOpen = ticket.status === 'open';
  const take = useCommand(() => takeTicket(ticket.id, ticket.owner_id !== null), OUTCOME);
  const toggle = useCommand(() => setTicketStatus(ticket.id, isOpen ? 'closed' : 'open'), OUTCOME);
  return (
    <>
      {isOpen && ticket.owner_id !== storedSession()?.id && (
        <Button size="small" variant={variant} loading={take.isPending} onClick={() => take.mutate()}>
          {translate(ticket.owner_id ? 'tickets.take_over' : 'tickets.take')}
        </Button>
      )}
      <Button size="small" variant={variant} loading={toggle.isPending} onClick={() => toggle.mutate()}>
        {translate(isOpen ? 'tickets.close' : 'tickets.reopen')}
      </Button>
    </>
  );
}

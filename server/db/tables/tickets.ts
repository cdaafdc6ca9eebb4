import type { Ticket } from '../../../domain/entities/ticket.ts';
import type { Message } from '../../../domain/orders/parts.ts';
import type { RecordTable, Table } from './table.ts';

export interface TicketTables {
  tickets: RecordTable<Ticket>;
  ticket_messages: Table<Message & { ticket_id: number }>;
}

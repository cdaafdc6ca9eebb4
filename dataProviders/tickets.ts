import { useGetList } from 'ra-core';
import type { Ticket } from '../domain/entities/ticket.ts';
import { call } from './http.ts';

export const takeTicket = (id: number, force: boolean): Promise<Ticket> =>
  call('PUT /tickets/{id}/take', { params: { id }, body: { force } });

export const setTicketStatus = (id: number, status: Ticket['status']): Promise<Ticket> =>
  call('PUT /tickets/{id}', { params: { id }, body: { ticket: { status } } });

/** How many are open, and the id of the newest, which is 0 with none. Both are undefined until they have loaded. */
export function useOpenTickets(): { count?: number; newestId?: number } {
  const { data, total } = useGetList<Ticket>('tickets', {
    filter: { status: 'open' },
    sort: { field: 'id', order: 'DESC' },
    pagination: { page: 1, perPage: 1 },
  });
  return { count: total, newestId: data && (data[0]?.id ?? 0) };
}

import { skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Body, Operation, Reply, Taking } from '../domain/api/calls.ts';
import type { Order } from '../domain/entities/order.ts';
import type { Quote } from '../domain/orders/booking.ts';
import { call } from './http.ts';

/** What is read for one order is read again whenever that order changes. */
export function useOrderDetail<
  O extends Extract<Operation, `GET /orders/{id}/${string}`> & Taking<{ params: { id: number } }>,
>(operation: O, id: number, refetchInterval: number | false = false): UseQueryResult<Reply<O>> {
  return useQuery({
    refetchInterval,
    queryKey: ['order', id, operation],
    queryFn: () => call(operation, { params: { id } }),
  });
}

export const changeOrder = (
  order: Pick<Order, 'id' | 'version'>,
  fields: Body<'PUT /orders/{id}'>['order'],
): Promise<Order> =>
  call('PUT /orders/{id}', {
    params: { id: order.id },
    body: { order: { ...fields, version: order.version } },
  });

export const quoteBooking = (body: Body<'POST /bookings/quote'>): Promise<Quote> =>
  call('POST /bookings/quote', { body });

export function useEmailRequired(companyId: number | null): boolean {
  const { data } = useQuery({
    queryKey: ['form_rules', companyId],
    queryFn: companyId
      ? () => call('GET /bookings/form_rules', { query: { company_id: companyId } })
      : skipToken,
  });
  return data?.email_required ?? true;
}

import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Order } from '../domain/entities/order.ts';
import type { Booking, Quote } from '../domain/orders/booking.ts';
import { API, call, request } from './http.ts';

export interface BatchResult {
  id: number;
  ok: boolean;
  message: string | null;
}

/** `command` is the end of a batch call's path, such as `batch_cancel`. */
export async function sendBatch(command: string, ids: number[], fields: object): Promise<BatchResult[]> {
  const body = { ...fields, orders: ids };
  return (await call<{ results: BatchResult[] }>('PUT', `/orders/any/${command}`, body)).results;
}

/** What is read for one order is read again whenever that order changes. */
export function useOrderDetail<T>(
  orderId: number,
  path: string,
  refetchInterval: number | false = false,
): UseQueryResult<T> {
  return useQuery({
    refetchInterval,
    queryKey: ['order', orderId, path],
    queryFn: () => call<T>('GET', `/orders/${orderId}/${path}`),
  });
}

export const changeOrder = (order: Pick<Order, 'id' | 'version'>, fields: object): Promise<Order> =>
  call('PUT', `/orders/${order.id}`, { order: { ...fields, version: order.version } });

export const quoteBooking = (body: object): Promise<Quote> => call('POST', '/bookings/quote', body);

/** With the same `key`, a second try after a lost reply books nothing twice. */
export async function createBooking(body: object, key: string): Promise<Booking> {
  const init = { method: 'POST', body: JSON.stringify(body), headers: { 'idempotency-key': key } };
  return (await request(`${API}/bookings`, init)).json();
}

export function useEmailRequired(companyId: number | null): boolean {
  const { data } = useQuery({
    queryKey: ['form_rules', companyId],
    queryFn: () => call<{ email_required: boolean }>('GET', `/bookings/form_rules?company_id=${companyId}`),
    enabled: Boolean(companyId),
  });
  return data?.email_required ?? true;
}

import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { call } from './http.ts';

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
export function useOrderDetail<T>(orderId: number, path: string): UseQueryResult<T> {
  return useQuery({
    queryKey: ['order', orderId, path],
    queryFn: () => call<T>('GET', `/orders/${orderId}/${path}`),
  });
}

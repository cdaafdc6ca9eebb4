import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { HttpError } from 'ra-core';
import type { Body, Reply } from '../domain/api/calls.ts';
import type { DayPlan, DayPlanMessage, PlanProgress } from '../domain/dispatch/drafts.ts';
import { call, callRaw } from './http.ts';

export type Stock = Reply<'GET /warehouses/{id}/pre_orders'>;

export function useStock(warehouseId: number): UseQueryResult<Stock> {
  return useQuery({
    queryKey: ['orders', 'stock', warehouseId],
    queryFn: () => call('GET /warehouses/{id}/pre_orders', { params: { id: warehouseId } }),
    meta: { tables: ['orders', 'places'] },
  });
}

/** Which plan a call is about. */
export interface PlanAddress {
  params: { day: string };
  query: { city_id: number; place_id?: number };
}

/** Has the day planned, and tells how far that has come. */
export async function fetchPlan(
  address: PlanAddress,
  body: Body<'POST /plans/{day}/plan'>,
  signal: AbortSignal,
  onProgress: (progress: PlanProgress) => void,
): Promise<DayPlan> {
  const response = await callRaw('POST /plans/{day}/plan', { ...address, body }, { signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const message of lines.map((line): DayPlanMessage => JSON.parse(line))) {
      if ('draft' in message) return message.draft;
      if ('error' in message) throw new HttpError(message.error.message, response.status, message.error);
      onProgress(message.progress);
    }
  }
  throw new HttpError('ra.notification.http_error', 0);
}

/** A batch's refusals, as one error. */
export function throwRefusals({ results }: Reply<'POST /runs/batch_cancel'>): void {
  const refused = results.filter(({ ok }) => !ok);
  const causes = [...new Set(refused.map(({ message }) => message))].join('; ');
  if (refused.length > 0) throw new Error(`${causes} (${refused.length}/${results.length})`);
}

import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { HttpError } from 'ra-core';
import type { Draft, PlanMessage, PlanProgress, PreOrder } from '../domain/dispatch/planning.ts';
import type { Place } from '../domain/entities/place.ts';
import { API, call, request } from './http.ts';

export interface Stock {
  cutoff_time: string | null;
  time_zone: string;
  limits: Pick<
    Place,
    'plan_for_rota' | 'num_of_runs' | 'max_tour_size' | 'vehicle_capacity' | 'vehicle_max_distance'
  >;
  orders: (PreOrder & { company_id: number })[];
  /** Handed back here and on hold, until they are scanned in. */
  returned: Pick<PreOrder, 'id' | 'number'>[];
}

export function useStock(warehouseId: number): UseQueryResult<Stock> {
  return useQuery({
    queryKey: ['orders', 'stock', warehouseId],
    queryFn: () => call<Stock>('GET', `/warehouses/${warehouseId}/pre_orders`),
    meta: { tables: ['orders', 'places'] },
  });
}

export async function fetchDraft(
  warehouseId: number,
  body: object,
  signal: AbortSignal,
  onProgress: (progress: PlanProgress) => void,
): Promise<Draft> {
  const response = await request(`${API}/warehouses/${warehouseId}/plan`, {
    method: 'POST',
    body: JSON.stringify(body),
    signal,
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const message of lines.map((line): PlanMessage => JSON.parse(line))) {
      if ('draft' in message) return message.draft;
      if ('error' in message) throw new HttpError(message.error.message, response.status, message.error);
      onProgress(message.progress);
    }
  }
  throw new HttpError('ra.notification.http_error', 0);
}

/** A batch's refusals, as one error. */
export async function callBatch(path: string, body: object): Promise<void> {
  const { results } = await call<{ results: { ok: boolean; message: string }[] }>('POST', path, body);
  const refused = results.filter(({ ok }) => !ok);
  const causes = [...new Set(refused.map(({ message }) => message))].join('; ');
  if (refused.length > 0) throw new Error(`${causes} (${refused.length}/${results.length})`);
}

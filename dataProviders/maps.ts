import { skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { CityMap } from '../domain/geo/maps.ts';
import { call } from './http.ts';

/** It is asked for again each second while a map is on its way, or while `isSending` one. */
export function useCityMap(id: number | undefined, isSending = false): UseQueryResult<CityMap> {
  return useQuery({
    queryKey: ['maps', id],
    queryFn: id ? () => call('GET /cities/{id}/map', { params: { id } }) : skipToken,
    refetchInterval: ({ state }) => (isSending || state.data?.state === 'building' ? 1000 : false),
  });
}

export const uploadMap = (id: number, file: File, signal: AbortSignal): Promise<CityMap> =>
  call(
    'PUT /cities/{id}/map',
    { params: { id } },
    { body: file, headers: { 'content-type': 'application/octet-stream' }, signal },
  );

import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { call } from './http.ts';

const REFRESH_MILLISECONDS = 15_000;

export const queryText = (values: object): string =>
  String(new URLSearchParams(Object.entries(values).filter(([, value]) => value !== undefined)));

/** One of `/reports/*`, kept fresh. The last answer stays on show while another filter's loads. */
export function useReport<T>(name: string, filter: object = {}): UseQueryResult<T> {
  return useQuery({
    queryKey: ['reports', name, filter],
    queryFn: () => call<T>('GET', `/reports/${name}?${queryText(filter)}`),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MILLISECONDS,
  });
}

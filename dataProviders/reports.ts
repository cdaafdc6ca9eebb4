import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Input, Operation, Reply } from '../domain/api/calls.ts';
import { call } from './http.ts';

const REFRESH_MILLISECONDS = 15_000;

export const queryText = (values: object): string =>
  String(new URLSearchParams(Object.entries(values).filter(([, value]) => value !== undefined)));

/** One of `/reports/*`, kept fresh if it `isLive`. The last answer stays on show while another filter's loads. */
export function useReport<O extends Extract<Operation, `GET /reports/${string}`>>(
  operation: O,
  input: Input<O>,
  { isLive = true } = {},
): UseQueryResult<Reply<O>> {
  return useQuery({
    queryKey: ['reports', operation, input],
    queryFn: () => call(operation, input),
    placeholderData: keepPreviousData,
    refetchInterval: isLive && REFRESH_MILLISECONDS,
  });
}

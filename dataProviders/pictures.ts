import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Input, Operation } from '../domain/api/calls.ts';
import { callRaw } from './http.ts';

/** A picture needs our token, which an `img` cannot send. It is fetched again only for another `version`. */
export function usePicture<O extends Operation>(
  operation: O,
  input: Input<O>,
  version?: string,
): UseQueryResult<Blob> {
  return useQuery({
    queryKey: ['picture', operation, input, version],
    queryFn: async () => (await callRaw(operation, input)).blob(),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

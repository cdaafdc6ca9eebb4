import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { call } from '../../dataProviders/http.ts';
import type { Reply } from '../../domain/api/calls.ts';

/** One of a run's lists, kept current. */
export function useRunPart<O extends `GET /runs/{id}/${'stops' | 'removed_parcels' | 'invitations'}`>(
  operation: O,
  id: number,
): UseQueryResult<Reply<O>> {
  return useQuery({
    queryKey: ['runs', id, operation],
    queryFn: () => call(operation, { params: { id } }),
    meta: { tables: ['runs', 'invitations'] },
  });
}

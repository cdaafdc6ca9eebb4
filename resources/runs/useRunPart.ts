import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { call } from '../../dataProviders/http.ts';

/** One of a run's lists, kept current. */
export function useRunPart<T>(
  id: number,
  part: 'stops' | 'removed_parcels' | 'invitations',
): UseQueryResult<T[]> {
  return useQuery({
    queryKey: ['runs', id, part],
    queryFn: () => call<T[]>('GET', `/runs/${id}/${part}`),
    meta: { tables: ['runs', 'invitations'] },
  });
}

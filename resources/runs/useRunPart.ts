import { useQuery } from '@tanstack/react-query';
import { call } from '../../dataProviders/http.ts';

/** One of a run's lists, kept current. */
export function useRunPart<T>(
  id: number,
  part: 'stops' | 'removed_parcels' | 'invitations',
): T[] | undefined {
  return useQuery({
    queryKey: ['runs', id, part],
    queryFn: () => call<T[]>('GET', `/runs/${id}/${part}`),
    meta: { tables: ['runs', 'invitations'] },
  }).data;
}

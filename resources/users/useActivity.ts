import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { fetchActivity } from '../../dataProviders/people.ts';
import type { Activity } from '../../domain/firm/people.ts';

export function useActivity(userId: number, day?: string): UseQueryResult<Activity> {
  return useQuery({
    queryKey: ['activity', userId, day],
    queryFn: () => fetchActivity(userId, day),
    meta: { tables: ['orders', 'driver_states', 'shifts'] },
  });
}

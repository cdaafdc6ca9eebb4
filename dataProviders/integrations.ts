import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Integration, IntegrationState } from '../domain/platform/integrations.ts';
import { call } from './http.ts';

export function useIntegration(name: Integration): UseQueryResult<IntegrationState | undefined> {
  return useQuery({
    queryKey: ['integrations'],
    queryFn: () => call('GET /integrations'),
    select: (states) => states.find((state) => state.name === name),
    meta: { tables: ['object_settings'] },
    refetchInterval: 15_000,
  });
}

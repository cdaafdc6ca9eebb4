import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Reply } from '../domain/api/calls.ts';
import { call } from './http.ts';

export type CityChoice = Reply<'GET /choices/cities'>[number];

/** The cities in the user's scope, which every role needs in order to show times and money. */
export function useCitiesQuery(): UseQueryResult<CityChoice[]> {
  return useQuery({
    queryKey: ['choices/cities', 'getList', 'all'],
    queryFn: () => call('GET /choices/cities'),
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export function useCities(): CityChoice[] | undefined {
  return useCitiesQuery().data;
}

/** A record with no city of its own is shown as in the firm's first. */
export function useCity(id: number | null | undefined): CityChoice | undefined {
  const cities = useCities();
  return cities?.find((city) => city.id === id) ?? cities?.[0];
}

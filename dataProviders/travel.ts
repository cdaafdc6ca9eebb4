import { useQuery } from '@tanstack/react-query';
import type { Point } from '../domain/geo/points.ts';
import type { RoadShape, RouterTrial } from '../domain/geo/roads.ts';
import type { TransportType } from '../domain/geo/travel.ts';
import { call } from './http.ts';

export const tryRouters = (): Promise<RouterTrial[]> => call('POST /travel/test');

/** The way by road through `points`. It is the straight line until the answer comes, and without a router. */
export function useRoadShape(points: readonly Point[], transport_type?: TransportType | null): RoadShape {
  const { data } = useQuery({
    queryKey: ['road_shape', points, transport_type],
    queryFn: () => call('POST /travel/shape', { body: { points: [...points], transport_type } }),
    enabled: points.length > 1,
    staleTime: 60_000,
  });
  return data ?? { points: [...points], estimated: true };
}

import { useQuery } from '@tanstack/react-query';
import type { Point } from '../domain/geo/points.ts';
import type { RoadShape, RouterTrial } from '../domain/geo/roads.ts';
import type { TransportType } from '../domain/geo/travel.ts';
import { call } from './http.ts';

export const tryRouters = (): Promise<RouterTrial[]> => call('POST /travel/test');

/** A vehicle, or a driver whose vehicle it is. With neither, it is a car. */
export interface Traveller {
  transport_type?: TransportType | null;
  user_id?: number | null;
}

/** The way by road through `points`. It is the straight line until the answer comes, and without a router. */
export function useRoadShape(points: readonly Point[], by: Traveller): RoadShape {
  const { data } = useQuery({
    queryKey: ['road_shape', points, by],
    queryFn: () => call('POST /travel/shape', { body: { points: [...points], ...by } }),
    enabled: points.length > 1,
    staleTime: 60_000,
  });
  return data ?? { points: [...points], estimated: true };
}

import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import type { Point } from './points.ts';

export function outlineContains(outline: readonly Point[], point: Point): boolean {
  const closedRing = [...outline, ...outline.slice(0, 1)].map(({ lat, lng }) => [lng, lat]);
  return booleanPointInPolygon([point.lng, point.lat], { type: 'Polygon', coordinates: [closedRing] });
}

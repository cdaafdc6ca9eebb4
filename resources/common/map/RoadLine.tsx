import type { ReactElement } from 'react';
import { Polyline } from 'react-leaflet';
import { type Traveller, useRoadShape } from '../../../dataProviders/travel.ts';
import type { Point } from '../../../domain/geo/points.ts';

interface RoadLineProps {
  through: readonly Point[];
  colour?: string;
  by: Traveller;
}

/** Solid along the roads, and dotted where it is only the straight line. */
export function RoadLine({ through, colour = '#5b78d6', by }: RoadLineProps): ReactElement {
  const { points, estimated } = useRoadShape(through, by);
  return (
    <Polyline
      positions={points}
      pathOptions={{ color: colour, weight: 3, dashArray: estimated ? '2 7' : '' }}
    />
  );
}

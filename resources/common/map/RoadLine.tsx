import type { ReactElement } from 'react';
import { Polyline } from 'react-leaflet';
import { useRoadShape } from '../../../dataProviders/travel.ts';
import type { Point } from '../../../domain/geo/points.ts';
import type { TransportType } from '../../../domain/geo/travel.ts';

interface RoadLineProps {
  through: readonly Point[];
  colour?: string;
  transportType?: TransportType | null;
}

/** Solid along the roads, and dotted where it is only the straight line. */
export function RoadLine({ through, colour = '#5b78d6', transportType }: RoadLineProps): ReactElement {
  const { points, estimated } = useRoadShape(through, transportType);
  return (
    <Polyline
      positions={points}
      pathOptions={{ color: colour, weight: 3, dashArray: estimated ? '2 7' : '' }}
    />
  );
}

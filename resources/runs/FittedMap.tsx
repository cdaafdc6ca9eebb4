import L from 'leaflet';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { useMap } from 'react-leaflet';
import type { Point } from '../../domain/geo/points.ts';
import { BaseMap } from '../../src/ui/map/BaseMap.tsx';

function Fit({ points }: { points: Point[] }): null {
  const map = useMap();
  const fit = useEffectEvent(() =>
    map.fitBounds(L.latLngBounds(points), { padding: [24, 24], maxZoom: 16, animate: false }),
  );
  useEffect(() => void fit(), []);
  return null;
}

/** Opens with all of `points` in view, and then stays where the user puts it. */
export function FittedMap({ points, children }: { points: Point[]; children: ReactNode }): ReactNode {
  return (
    points[0] && (
      <BaseMap center={points[0]}>
        <Fit points={points} />
        {children}
      </BaseMap>
    )
  );
}

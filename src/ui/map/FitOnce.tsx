import { useEffect, useState } from 'react';
import { useMap } from 'react-leaflet';
import type { Point } from '../../../domain/geo/points.ts';

/** Frames the points that it is first given, and then leaves the map to the user. */
export function FitOnce({ points }: { points: readonly Point[] }): null {
  const map = useMap();
  const [first] = useState(points);
  useEffect(() => {
    map.invalidateSize().fitBounds(
      first.map(({ lat, lng }) => [lat, lng]),
      { padding: [36, 36], maxZoom: 16, animate: false },
    );
  }, [map, first]);
  return null;
}

import { useEffect, useState } from 'react';
import { useMap } from 'react-leaflet';
import type { Point } from '../../../domain/geo/points.ts';

interface Props {
  points: readonly Point[];
  padding?: number;
  maxZoom?: number;
}

/** Frames the points that it is first given, and then leaves the map to the user. */
export function FitOnce({ points, padding = 36, maxZoom = 16 }: Props): null {
  const map = useMap();
  const [first] = useState(points);
  useEffect(() => {
    map.invalidateSize().fitBounds(
      first.map(({ lat, lng }) => [lat, lng]),
      { padding: [padding, padding], maxZoom, animate: false },
    );
  }, [map, first, padding, maxZoom]);
  return null;
}

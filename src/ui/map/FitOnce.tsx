import { useEffect, useState } from 'react';
import { useMap } from 'react-leaflet';
import type { Point } from '../../../domain/geo/points.ts';

interface Props {
  points: readonly Point[];
  padding?: number;
  maxZoom?: number;
}

/** Frames the points that it is first given, and then leaves the map to the user. */
export function FitOnce(props: Props): null {
  const map = useMap();
  const [{ points, padding = 36, maxZoom = 16 }] = useState(props);
  useEffect(() => {
    map.invalidateSize().fitBounds(
      points.map(({ lat, lng }) => [lat, lng]),
      { padding: [padding, padding], maxZoom, animate: false },
    );
  }, [map, points, padding, maxZoom]);
  return null;
}

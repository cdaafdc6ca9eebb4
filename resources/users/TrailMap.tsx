import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { Marker, Polyline, useMap } from 'react-leaflet';
import type { Point } from '../../domain/geo.ts';
import { BaseMap } from '../../src/ui/map/BaseMap.tsx';
import { driverPin } from '../../src/ui/map/pins.ts';

const TRAIL = { color: '#2b55d4', weight: 3 };

function FitOnce({ points }: { points: readonly Point[] }): null {
  const map = useMap();
  const [first] = useState(points);
  useEffect(() => {
    map.fitBounds(
      first.map(({ lat, lng }) => [lat, lng]),
      { padding: [36, 36], maxZoom: 16, animate: false },
    );
  }, [map, first]);
  return null;
}

export default function TrailMap({
  trail,
  name,
}: {
  trail: readonly Point[];
  name: string;
}): ReactElement | null {
  const icon = useMemo(() => driverPin(name), [name]);
  const last = trail.at(-1);
  if (!last) return null;
  return (
    <BaseMap center={last}>
      <FitOnce points={trail} />
      <Polyline positions={[...trail]} pathOptions={TRAIL} />
      <Marker position={last} icon={icon} title={name} />
    </BaseMap>
  );
}

import { type ReactElement, useMemo } from 'react';
import { Marker, Polyline } from 'react-leaflet';
import type { Point } from '../../domain/geo/points.ts';
import { BaseMap } from '../../src/ui/map/BaseMap.tsx';
import { FitOnce } from '../../src/ui/map/FitOnce.tsx';
import { driverPin } from '../../src/ui/map/pins.ts';

const TRAIL = { color: '#2b55d4', weight: 3 };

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

import { type ReactElement, useMemo } from 'react';
import { Marker } from 'react-leaflet';
import type { Point } from '../../domain/geo/points.ts';
import { BaseMap } from '../../src/ui/map/BaseMap.tsx';
import { driverPin } from '../../src/ui/map/pins.ts';

export default function LastSeenMap({ name, location }: { name: string; location: Point }): ReactElement {
  const icon = useMemo(() => driverPin(name), [name]);
  return (
    <BaseMap center={location}>
      <Marker position={location} icon={icon} title={name} />
    </BaseMap>
  );
}

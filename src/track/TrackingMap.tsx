import L from 'leaflet';
import { type ReactElement, useEffect, useRef } from 'react';
import { Marker, useMap } from 'react-leaflet';
import type { OpenTracking } from '../../domain/field/tracking.ts';
import type { Point } from '../../domain/geo/points.ts';
import { BaseMap } from '../ui/map/BaseMap.tsx';
import { pin } from '../ui/map/pins.ts';
import { useUi } from '../ui/UiContext.ts';

const HOUSE = 'M4 11l8-7 8 7M6 10v10h12V10';
const VAN = 'M2 6h12v11H2zM14 10h5l3 4v3h-8M7 20h.01M18 20h.01';
const DOOR_PIN = pin({ colour: 'var(--ink)', path: HOUSE, square: true, size: 32 });
const DRIVER_PIN = pin({ colour: 'var(--accent)', path: VAN, size: 34, glides: true });
const CLOSEST_ZOOM = 16;

/** Keeps the door and the driver in view, until the customer takes hold of the map. */
function Frame({ door, driver = door }: { door: Point; driver?: Point }): null {
  const isHeld = useRef(false);
  const map = useMap();
  useEffect(() => {
    if (isHeld.current) return;
    const both = L.latLngBounds([door.lat, door.lng], [driver.lat, driver.lng]);
    const fittingZoom = Math.min(CLOSEST_ZOOM, map.getBoundsZoom(both, false, L.point(90, 90)));
    const isFramed = fittingZoom === map.getZoom() && map.getBounds().pad(-0.08).contains(both);
    if (!isFramed || both.getNorthEast().equals(both.getSouthWest()))
      map.setView(both.getCenter(), fittingZoom);
  }, [map, door.lat, door.lng, driver.lat, driver.lng]);
  useEffect(() => {
    const hold = (): void => {
      isHeld.current = true;
    };
    map.getContainer().addEventListener('pointerdown', hold, true);
    return () => map.getContainer().removeEventListener('pointerdown', hold, true);
  }, [map]);
  return null;
}

export default function TrackingMap({
  door,
  tracking,
}: {
  door: Point;
  tracking: OpenTracking;
}): ReactElement {
  const { translate } = useUi();
  const driver = tracking.driver_location;
  return (
    <BaseMap center={door} zoom={CLOSEST_ZOOM}>
      <Marker position={door} icon={DOOR_PIN} title={tracking.address_line_1} keyboard={false} />
      {driver && (
        <Marker
          position={driver}
          icon={DRIVER_PIN}
          title={translate('track.driver')}
          keyboard={false}
          zIndexOffset={500}
        />
      )}
      <Frame key={driver ? 'driver' : 'door'} door={door} driver={driver} />
    </BaseMap>
  );
}

import L from 'leaflet';
import { useEffect, useRef } from 'react';
import { useMap } from 'react-leaflet';
import { positions, useDriverMoves } from '../../../dataProviders/liveDrivers.ts';
import type { DriverPosition, LiveDriver } from '../../../domain/drivers.ts';
import { driverPin } from '../../ui/map/pins.ts';

/** Markers are moved by hand as positions arrive, so a moving fleet renders no component. */
export function DriversLayer({ drivers }: { drivers: readonly LiveDriver[] }): null {
  const map = useMap();
  const markers = useRef(new Map<number, L.Marker>()).current;
  useDriverMoves();

  useEffect(() => {
    const names = new Map(drivers.map(({ id, name }) => [id, name]));
    function place({ id, location }: DriverPosition): void {
      const title = names.get(id);
      if (title === undefined) return;
      const marker =
        markers.get(id) ??
        L.marker(location, { icon: driverPin(title), title, zIndexOffset: 500, keyboard: false }).addTo(map);
      markers.set(id, marker.setLatLng(location));
    }

    for (const [id, marker] of markers) if (!names.has(id) && markers.delete(id)) marker.remove();
    drivers.flatMap(({ id }) => positions.get(id) ?? []).forEach(place);
    return positions.onMove((moved) => moved.forEach(place));
  }, [map, markers, drivers]);

  useEffect(
    () => () => {
      for (const marker of markers.values()) marker.remove();
      markers.clear();
    },
    [markers],
  );
  return null;
}

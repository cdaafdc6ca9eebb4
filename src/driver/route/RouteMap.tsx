import type { ReactElement } from 'react';
import { CircleMarker, Marker, Polyline } from 'react-leaflet';
import { BaseMap } from '../../ui/map/BaseMap.tsx';
import { FitOnce } from '../../ui/map/FitOnce.tsx';
import { pin } from '../../ui/map/pins.ts';
import { whereAmI } from '../device/useLocation.ts';
import type { Visit } from './visits.ts';

const WAY = { color: '#5b78d6', weight: 3, dashArray: '2 7' };
const ME = { color: '#fff', fillColor: '#2b55d4', fillOpacity: 1 };

export default function RouteMap({
  visits,
  onChoose,
}: {
  visits: Visit[];
  onChoose: (visit: Visit) => void;
}): ReactElement | null {
  const here = whereAmI();
  const points = [here, ...visits.map(({ stop }) => stop.location)].filter(
    (point) => point !== null && point !== undefined,
  );
  if (!points[0]) return null;
  return (
    <BaseMap center={points[0]}>
      <FitOnce points={points} />
      <Polyline positions={points} pathOptions={WAY} />
      {here && <CircleMarker center={here} radius={8} pathOptions={ME} />}
      {visits.map((visit, index) => {
        const { location, kind, address_line_1 } = visit.stop;
        const icon = pin({
          colour: kind === 'delivery' ? 'var(--accent)' : 'var(--ink)',
          text: String(index + 1),
          square: kind !== 'delivery',
          size: 34,
        });
        return (
          location && (
            <Marker
              key={visit.key}
              position={location}
              icon={icon}
              title={address_line_1}
              eventHandlers={{ click: () => onChoose(visit) }}
            />
          )
        );
      })}
    </BaseMap>
  );
}

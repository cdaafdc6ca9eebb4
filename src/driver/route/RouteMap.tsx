import { type ReactElement, useEffect, useState } from 'react';
import { CircleMarker, Marker, Polyline } from 'react-leaflet';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import type { RoadShape } from '../../../domain/geo/roads.ts';
import { BaseMap } from '../../ui/map/BaseMap.tsx';
import { FitOnce } from '../../ui/map/FitOnce.tsx';
import { pin } from '../../ui/map/pins.ts';
import { whereAmI } from '../device/useLocation.ts';
import { call } from '../state/api.ts';
import { markOf } from './StopList.tsx';
import { useStopNumbers } from './stopNumbers.ts';
import type { Visit } from './visits.ts';
import { visitsOf } from './visits.ts';

const WAY = { color: '#5b78d6', weight: 3 };
const ME = { color: '#fff', fillColor: '#2b55d4', fillOpacity: 1 };

/** Asked for again when the stops change. With no signal there is none. */
function useRoads(visits: readonly Visit[]): RoadShape | undefined {
  const stops = JSON.stringify(visits.map(({ stop }) => stop.location));
  const [known, setKnown] = useState<{ stops: string; shape: RoadShape }>();
  useEffect(() => {
    call('GET /api/mobile/v1/route_line').then(
      (shape) => setKnown({ stops, shape }),
      () => {},
    );
  }, [stops]);
  return known?.stops === stops ? known.shape : undefined;
}

export default function RouteMap({
  day,
  onChoose,
}: {
  day: DriverDay;
  onChoose: (visit: Visit) => void;
}): ReactElement | null {
  const [visits, numbers] = [visitsOf(day), useStopNumbers(day)];
  const here = whereAmI();
  const roads = useRoads(visits);
  const points = [here, ...visits.map(({ stop }) => stop.location)].filter(
    (point) => point !== null && point !== undefined,
  );
  if (!points[0]) return null;
  return (
    <BaseMap center={points[0]}>
      <FitOnce points={points} />
      <Polyline
        positions={roads?.points ?? points}
        pathOptions={{ ...WAY, dashArray: roads?.estimated === false ? '' : '2 7' }}
      />
      {here && <CircleMarker center={here} radius={8} pathOptions={ME} />}
      {visits.map((visit) => {
        const { location, kind, address_line_1 } = visit.stop;
        const icon = pin({
          colour: kind === 'delivery' ? 'var(--accent)' : 'var(--ink)',
          text: markOf(visit, numbers),
          square: kind !== 'delivery',
          size: visits.length > 30 ? 26 : 34,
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

import type { ReactElement } from 'react';
import { Marker } from 'react-leaflet';
import type { ReportedStop } from '../../domain/dispatch/runs.ts';
import { pin } from '../../src/ui/map/pins.ts';
import { RoadLine } from '../common/map/RoadLine.tsx';
import { FittedMap } from './FittedMap.tsx';
import { visitsOf } from './visitsOf.ts';

export default function RunMap({
  stops,
  driverId,
}: {
  stops: ReportedStop[];
  driverId: number | null;
}): ReactElement {
  const visits = visitsOf(stops);
  const points = visits.flatMap(({ stop }) => stop.location ?? []);
  return (
    <FittedMap points={points}>
      <RoadLine through={points} by={{ user_id: driverId }} />
      {visits.map(
        ({ stop: { id, location, done_at, kind, address_line_1 }, number }) =>
          location && (
            <Marker
              key={id}
              position={location}
              title={address_line_1}
              keyboard={false}
              icon={pin({
                colour: done_at ? 'var(--muted)' : 'var(--accent)',
                text: String(number ?? ''),
                square: kind !== 'delivery',
                size: 22,
              })}
            />
          ),
      )}
    </FittedMap>
  );
}

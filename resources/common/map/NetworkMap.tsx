import type L from 'leaflet';
import type { ReactElement, ReactNode } from 'react';
import { useGetList } from 'react-admin';
import { Marker, Polygon, Tooltip } from 'react-leaflet';
import { useNavigate } from 'react-router';
import { useCity } from '../../../dataProviders/cities.ts';
import type { Point } from '../../../domain/geo/points.ts';
import { BaseMap } from '../../../src/ui/map/BaseMap.tsx';
import { FitOnce } from '../../../src/ui/map/FitOnce.tsx';
import { pin, sitePin } from '../../../src/ui/map/pins.ts';
import { OutlineEditor, type OutlineProps } from './OutlineEditor.tsx';

export interface NetworkMapProps {
  cityId: number;
  /** Filters for the sites and the waypoints to show. Each is the whole city's unless given. */
  sites?: Record<string, unknown>;
  wayPoints?: Record<string, unknown>;
  /** An area that is being drawn. The rest is then only a backdrop. */
  outline?: OutlineProps & { areaId?: number };
}

type Spot = { id: number; name: string; location: Point };
type Area = { id: number; name: string; coordinates: Point[] };

const SITE = sitePin();
const WAY_POINT = pin({ colour: 'var(--tone-assigned)', path: 'M6 21V4h12l-3 4.5 3 4.5H6' });
const ALL = { page: 1, perPage: 2000 };

export default function NetworkMap({ cityId, sites, wayPoints, outline }: NetworkMapProps): ReactNode {
  const navigate = useNavigate();
  const city = useCity(cityId);
  const inCity = { city_id: cityId };
  const areas = useGetList<Area>('choices/service_areas', { pagination: ALL, filter: inCity }).data;
  const places = useGetList<Spot>('choices/places', { pagination: ALL, filter: sites ?? inCity }).data;
  const bases = useGetList<Spot>('choices/way_points', { pagination: ALL, filter: wayPoints ?? inCity }).data;
  if (!city) return null;

  const opening = (
    resource: string,
    id: number,
  ): { interactive: boolean; eventHandlers: L.LeafletEventHandlerFnMap } => ({
    interactive: !outline,
    eventHandlers: { click: () => navigate(`/admin/${resource}/${id}`) },
  });
  const markers = (resource: string, icon: L.DivIcon, spots: Spot[] = []): ReactElement[] =>
    spots.map(({ id, name, location }) => (
      <Marker
        key={id}
        position={location}
        icon={icon}
        title={name}
        keyboard={!outline}
        opacity={outline ? 0.6 : 1}
        {...opening(resource, id)}
      />
    ));

  const spots = [...(places ?? []), ...(bases ?? [])].map(({ location }) => location);
  const corners = sites ? [] : (areas ?? []).flatMap(({ coordinates }) => coordinates);
  const inView =
    [outline?.value ?? [], [...spots, ...corners], [city.location]].find(({ length }) => length > 0) ?? [];
  return (
    <BaseMap key={city.id} center={city.location}>
      {areas && places && bases && (
        <FitOnce points={inView} padding={24} maxZoom={inView.length > 1 ? 15 : 13} />
      )}
      {areas
        ?.filter(({ id }) => id !== outline?.areaId)
        .map(({ id, name, coordinates }) => (
          <Polygon
            key={id}
            positions={coordinates}
            className={outline ? 'map-area other' : 'map-area'}
            {...opening('service_areas', id)}
          >
            <Tooltip permanent={!sites} direction="center" className="map-area-name">
              {name}
            </Tooltip>
          </Polygon>
        ))}
      {markers('places', SITE, places)}
      {markers('way_points', WAY_POINT, bases)}
      {outline && <OutlineEditor {...outline} />}
    </BaseMap>
  );
}

import type { ReactElement } from 'react';
import { CircleMarker, Marker, Tooltip } from 'react-leaflet';
import type { Draft } from '../../../domain/dispatch/planning.ts';
import { sitePin } from '../../../src/ui/map/pins.ts';
import { RoadLine } from '../../common/map/RoadLine.tsx';
import { FittedMap } from '../../runs/FittedMap.tsx';
import { routeColour } from './routeColour.ts';

interface Props {
  draft: Draft;
  selected: number | undefined;
  onSelect: (id: number) => void;
}

export default function DraftMap({
  draft: { depot, orders, routes },
  selected,
  onSelect,
}: Props): ReactElement {
  const locations = new Map(orders.map(({ id, location }) => [id, location]));
  const colours = new Map(
    routes.flatMap(({ stops }, index) =>
      stops.map(({ order_id }) => [order_id, routeColour(index)] as const),
    ),
  );
  return (
    <FittedMap points={[depot, ...orders.flatMap(({ location }) => location ?? [])]}>
      {routes.map(({ stops, transport_type }, index) => (
        <RoadLine
          key={stops[0]?.order_id}
          colour={routeColour(index)}
          by={{ transport_type }}
          through={[depot, ...stops.flatMap(({ order_id }) => locations.get(order_id) ?? []), depot]}
        />
      ))}
      {orders.map(
        ({ id, number, address_line_1, location }) =>
          location && (
            <CircleMarker
              key={id}
              center={location}
              pane="markerPane"
              radius={id === selected ? 10 : 5.5}
              eventHandlers={{ click: () => onSelect(id) }}
              pathOptions={{
                color: colours.has(id) && id !== selected ? '#fff' : '#222',
                weight: 1.5,
                fillColor: colours.get(id) ?? '#fff',
                fillOpacity: 1,
              }}
            >
              <Tooltip>
                {number} · {address_line_1}
              </Tooltip>
            </CircleMarker>
          ),
      )}
      <Marker position={depot} icon={sitePin()} interactive={false} keyboard={false} zIndexOffset={1000} />
    </FittedMap>
  );
}

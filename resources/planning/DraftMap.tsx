import LassoIcon from '@mui/icons-material/HighlightAlt';
import { Button } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { createPortal } from 'react-dom';
import { CircleMarker, Marker, Tooltip, useMap } from 'react-leaflet';
import { idsOf, keyedById } from '../../domain/collections/lists.ts';
import type { DayPlan, DraftRoute } from '../../domain/dispatch/drafts.ts';
import { orderIdsOn } from '../../domain/dispatch/outlines.ts';
import { outlineContains } from '../../domain/geo/outlines.ts';
import type { Point } from '../../domain/geo/points.ts';
import { spotOf } from '../../domain/geo/points.ts';
import { Lasso } from '../../src/ui/map/Lasso.tsx';
import { sitePin } from '../../src/ui/map/pins.ts';
import { RoadLine } from '../common/map/RoadLine.tsx';
import { FittedMap } from '../runs/FittedMap.tsx';
import { routeColour } from './routeColour.ts';

interface Props {
  plan: DayPlan;
  chosen: ReadonlySet<number>;
  onChoose: (ids: number[], adds?: boolean) => void;
}

/** It lies beside the map's own element, which would otherwise take the drag for itself. */
function DrawRound({ plan, onChoose }: Omit<Props, 'chosen'>): ReactElement {
  const translate = useTranslate();
  const map = useMap();
  const [isOn, setOn] = useState(false);
  function choose(outline: Point[], adds: boolean): void {
    onChoose(
      idsOf(plan.orders.filter(({ location }) => location && outlineContains(outline, location))),
      adds,
    );
    setOn(false);
  }
  return createPortal(
    <>
      {isOn && <Lasso map={map} onDrawn={choose} />}
      <Button
        size="small"
        variant={isOn ? 'contained' : 'outlined'}
        aria-pressed={isOn}
        startIcon={<LassoIcon />}
        onClick={() => setOn(!isOn)}
        sx={{
          position: 'absolute',
          top: 10,
          right: 10,
          zIndex: 1000,
          ...(!isOn && { bgcolor: 'background.paper' }),
        }}
      >
        {translate('plans.draw')}
      </Button>
    </>,
    map.getContainer().parentElement ?? document.body,
  );
}

export default function DraftMap({ plan, chosen, onChoose }: Props): ReactElement {
  const { depot, orders, routes } = plan;
  const byId = keyedById(orders);
  const colours = new Map(
    routes.flatMap((route) => orderIdsOn(route).map((id) => [id, routeColour(route.number)] as const)),
  );
  const moved = new Set(plan.moved.map(({ order_id }) => order_id));
  function pointsOf({ visits, ends_at_depot }: DraftRoute): Point[] {
    const stops = visits.map(({ order_id, kind, is_loading }) =>
      is_loading
        ? depot
        : kind === 'pickup'
          ? byId.get(order_id)?.pickup.location
          : byId.get(order_id)?.location,
    );
    const all = [depot, ...stops, ends_at_depot ? depot : null].flatMap((point) => point ?? []);
    return all.filter(
      (point, index) => point.lat !== all[index - 1]?.lat || point.lng !== all[index - 1]?.lng,
    );
  }
  const doors = orders.flatMap(({ location, pickup }) =>
    location && pickup.location ? [location, pickup.location] : [],
  );
  const collections = new Map(
    orders.flatMap((order) => (order.pickup.location ? [[spotOf(order.pickup.location), order]] : [])),
  );
  if (depot) collections.delete(spotOf(depot));
  return (
    <FittedMap points={depot ? [depot, ...doors] : doors}>
      {routes.map((route) => (
        <RoadLine
          key={route.number}
          colour={routeColour(route.number)}
          by={{ transport_type: route.transport_type }}
          through={pointsOf(route)}
        />
      ))}
      {[...collections].map(
        ([spot, { id, pickup }]) =>
          pickup.location && (
            <CircleMarker
              key={spot}
              center={pickup.location}
              pane="markerPane"
              radius={4}
              pathOptions={{ color: colours.get(id) ?? '#222', weight: 3, fillColor: '#fff', fillOpacity: 1 }}
            >
              <Tooltip>↑ {pickup.address_line_1}</Tooltip>
            </CircleMarker>
          ),
      )}
      {orders.map(
        ({ id, number, address_line_1, location }) =>
          location && (
            <CircleMarker
              key={id}
              center={location}
              pane="markerPane"
              radius={chosen.has(id) ? 8.5 : moved.has(id) ? 7 : 5}
              eventHandlers={{ click: ({ originalEvent }) => onChoose([id], originalEvent.shiftKey) }}
              pathOptions={{
                color: colours.has(id) && !chosen.has(id) && !moved.has(id) ? '#fff' : '#222',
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
      {depot && (
        <Marker position={depot} icon={sitePin()} interactive={false} keyboard={false} zIndexOffset={1000} />
      )}
      <DrawRound plan={plan} onChoose={onChoose} />
    </FittedMap>
  );
}

import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Marker, Polyline, useMap } from 'react-leaflet';
import type { Order } from '../../../domain/entities/order.ts';
import type { Point } from '../../../domain/geo/points.ts';
import type { OrderWayPoint, TrailPoint } from '../../../domain/orders/parts.ts';
import { BaseMap } from '../../../src/ui/map/BaseMap.tsx';
import { driverPin, orderPin, pin, sitePin } from '../../../src/ui/map/pins.ts';
import { RoadLine } from '../../common/map/RoadLine.tsx';

export interface OrderMapProps {
  order: Order;
  trail?: readonly TrailPoint[];
  wayPoint?: OrderWayPoint;
}

const TRAIL = { color: '#2b55d4', weight: 4 };
const [SITE, WAY_POINT] = [
  sitePin(),
  pin({ colour: 'var(--ink)', path: 'M6 21V4h11l-2 4 2 4H6', square: true }),
];

/** Fits again only when the ends move, so that a user's own zoom outlasts the next position. */
function Fit({ ends, trail }: { ends: Point[]; trail: readonly Point[] }): null {
  const map = useMap();
  const [firstTrail] = useState(trail);
  const corners = JSON.stringify([...ends, ...firstTrail].map(({ lat, lng }) => [lat, lng]));
  useEffect(() => {
    map.fitBounds(JSON.parse(corners), { padding: [36, 36], maxZoom: 16, animate: false });
  }, [map, corners]);
  return null;
}

export default function OrderMap({ order, trail = [], wayPoint }: OrderMapProps): ReactNode {
  const { pickup_location: from, location: to, status, driver_name } = order;
  const icon = useMemo(() => orderPin(status), [status]);
  const driverIcon = useMemo(() => driverPin(driver_name ?? ''), [driver_name]);
  const ends = [from, to, wayPoint?.location].filter((point) => point !== null && point !== undefined);
  const drivers = [...new Set(trail.map(({ user_id }) => user_id))];
  const last = trail.at(-1);
  if (!ends[0]) return null;
  return (
    <BaseMap center={ends[0]}>
      <Fit ends={ends} trail={trail} />
      {from && to && <RoadLine through={[from, to]} by={{ user_id: order.user_id }} />}
      {drivers.map((id) => (
        <Polyline key={id} positions={trail.filter(({ user_id }) => user_id === id)} pathOptions={TRAIL} />
      ))}
      {from && <Marker position={from} icon={SITE} title={order.pickup_name ?? order.pickup_address} />}
      {to && <Marker position={to} icon={icon} title={order.address_line_1} />}
      {wayPoint && <Marker position={wayPoint.location} icon={WAY_POINT} title={wayPoint.name} />}
      {last && driver_name && <Marker position={last} icon={driverIcon} title={driver_name} />}
    </BaseMap>
  );
}

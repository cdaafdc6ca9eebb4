import { memo, type ReactElement, useMemo } from 'react';
import { Marker, Polyline, Tooltip } from 'react-leaflet';
import type { Order } from '../../../domain/entities/order.ts';
import { orderPin, sitePin } from '../../ui/map/pins.ts';
import { StatusChip } from '../../ui/StatusChip.tsx';

interface Props {
  orders: readonly Order[];
  selectedId?: number;
  onSelect: (id: number) => void;
}

const SITE_PIN = sitePin();
const LEG = { color: '#5b78d6', weight: 3, dashArray: '2 7' };

const OrderMarker = memo(function OrderMarker({
  order,
  onSelect,
}: {
  order: Order;
  onSelect: Props['onSelect'];
}): ReactElement | null {
  const icon = useMemo(() => orderPin(order.status), [order.status]);
  if (!order.location) return null;
  return (
    <Marker
      position={order.location}
      icon={icon}
      title={order.number}
      eventHandlers={{ click: () => onSelect(order.id) }}
    >
      <Tooltip direction="top" offset={[0, -14]} opacity={1}>
        <strong>{order.number}</strong> <StatusChip status={order.status} />
        <div>{order.place_name ?? order.pickup_address}</div>
        <div>→ {order.address_line_1}</div>
        <div>{order.driver_name}</div>
      </Tooltip>
    </Marker>
  );
});

/** Each order at its drop-off. The selected one also shows where it is collected. */
export function OrdersLayer({ orders, selectedId, onSelect }: Props): ReactElement {
  const selected = orders.find(({ id }) => id === selectedId);
  return (
    <>
      {orders.map((order) => (
        <OrderMarker key={order.id} order={order} onSelect={onSelect} />
      ))}
      {selected?.pickup_location && selected.location && (
        <>
          <Polyline positions={[selected.pickup_location, selected.location]} pathOptions={LEG} />
          <Marker
            position={selected.pickup_location}
            icon={SITE_PIN}
            title={selected.place_name ?? selected.pickup_address}
          />
        </>
      )}
    </>
  );
}

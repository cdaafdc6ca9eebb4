import { Card } from '@mui/material';
import L from 'leaflet';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { useMap } from 'react-leaflet';
import { useCities } from '../../../dataProviders/cities.ts';
import { useLiveDrivers } from '../../../dataProviders/liveDrivers.ts';
import { useLiveOrders } from '../../../dataProviders/liveOrders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { Point } from '../../../domain/geo.ts';
import { BaseMap } from '../../ui/map/BaseMap.tsx';
import { DriversLayer } from './DriversLayer.tsx';
import { OrdersLayer } from './OrdersLayer.tsx';

function KeepInView({ point }: { point: Point | null | undefined }): null {
  const map = useMap();
  const { lat, lng } = point ?? {};
  useEffect(() => {
    if (lat !== undefined && lng !== undefined) map.panInside([lat, lng], { padding: [60, 60] });
  }, [map, lat, lng]);
  return null;
}

/** Once, when the first orders are known: if the city's centre shows too few of them, the map fits them all. */
function OpenOnOrders({ orders }: { orders: readonly Order[] }): null {
  const map = useMap();
  const [points] = useState(() => orders.flatMap(({ location }) => location ?? []));
  useEffect(() => {
    const hidden = points.filter((point) => !map.getBounds().contains(point));
    if (hidden.length > points.length / 5)
      map.fitBounds(L.latLngBounds(points), { maxZoom: 14, padding: [20, 20], animate: false });
  }, [map, points]);
  return null;
}

/** The live orders and the drivers who are working, as they change. */
export function LiveMap({
  selectedId,
  onSelect,
}: {
  selectedId?: number;
  onSelect: (id: number) => void;
}): ReactElement {
  const cities = useCities();
  const { data: orders = [], isSuccess } = useLiveOrders();
  const { data: drivers } = useLiveDrivers();
  const working = useMemo(() => drivers?.filter((driver) => driver.clocked_in_at) ?? [], [drivers]);
  const [city] = cities ?? [];
  return (
    <Card sx={{ flex: 1, minWidth: 0 }}>
      {cities && (
        <BaseMap center={city?.location ?? { lat: 30, lng: 0 }} zoom={city ? 14 : 2}>
          <OrdersLayer orders={orders} selectedId={selectedId} onSelect={onSelect} />
          <DriversLayer drivers={working} />
          {isSuccess && <OpenOnOrders orders={orders.filter(({ city_id }) => city_id === city?.id)} />}
          <KeepInView point={orders.find(({ id }) => id === selectedId)?.location} />
        </BaseMap>
      )}
    </Card>
  );
}

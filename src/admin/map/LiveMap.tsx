import { Card } from '@mui/material';
import { type ReactElement, useEffect, useMemo } from 'react';
import { useMap } from 'react-leaflet';
import { useCities } from '../../../dataProviders/cities.ts';
import { useLiveDrivers } from '../../../dataProviders/liveDrivers.ts';
import { useLiveOrders } from '../../../dataProviders/liveOrders.ts';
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

/** The live orders and the drivers who are working, as they change. */
export function LiveMap({
  selectedId,
  onSelect,
}: {
  selectedId?: number;
  onSelect: (id: number) => void;
}): ReactElement {
  const cities = useCities();
  const { data: orders = [] } = useLiveOrders();
  const { data: drivers } = useLiveDrivers();
  const working = useMemo(() => drivers?.filter((driver) => driver.clocked_in_at) ?? [], [drivers]);
  const [city] = cities ?? [];
  return (
    <Card sx={{ flex: 1, minWidth: 0 }}>
      {cities && (
        <BaseMap center={city?.location ?? { lat: 30, lng: 0 }} zoom={city ? 14 : 2}>
          <OrdersLayer orders={orders} selectedId={selectedId} onSelect={onSelect} />
          <DriversLayer drivers={working} />
          <KeepInView point={orders.find(({ id }) => id === selectedId)?.location} />
        </BaseMap>
      )}
    </Card>
  );
}

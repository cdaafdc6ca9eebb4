import type { ReactNode } from 'react';
import { useRecordContext } from 'react-admin';
import type { City } from '../../../domain/entities/city.ts';
import { MapPanel } from './MapPanel.tsx';
import { PacePanel } from './PacePanel.tsx';

export default function MapTab(): ReactNode {
  const city = useRecordContext<City>();
  return (
    city && (
      <>
        <MapPanel key={city.id} city={city} />
        <PacePanel cityId={city.id} />
      </>
    )
  );
}

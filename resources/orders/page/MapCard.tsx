import { Card } from '@mui/material';
import { lazy, type ReactElement, Suspense } from 'react';
import type { OrderMapProps } from './OrderMap.tsx';

const OrderMap = lazy(() => import('./OrderMap.tsx'));

export function MapCard({ height = 300, ...map }: OrderMapProps & { height?: number }): ReactElement {
  return (
    <Card sx={{ minHeight: height, position: 'relative', '& .map': { position: 'absolute' } }}>
      <Suspense>
        <OrderMap {...map} />
      </Suspense>
    </Card>
  );
}

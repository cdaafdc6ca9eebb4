import { Box } from '@mui/material';
import { lazy, type ReactElement, Suspense } from 'react';
import type { NetworkMapProps } from './NetworkMap.tsx';

const NetworkMap = lazy(() => import('./NetworkMap.tsx'));

/** A city's network on a map. Leaflet is fetched when the first one is shown. */
export function MapFrame({
  height = 'max(360px, 100dvh - 200px)',
  ...map
}: NetworkMapProps & { height?: number | string }): ReactElement {
  return (
    <Box sx={{ height, borderRadius: 1, overflow: 'hidden', border: 1, borderColor: 'divider' }}>
      <Suspense>
        <NetworkMap {...map} />
      </Suspense>
    </Box>
  );
}

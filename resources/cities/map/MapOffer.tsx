import { Alert, Button } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { useCityMap } from '../../../dataProviders/maps.ts';

/** Shown until the city has a map. */
export function MapOffer({ cityId }: { cityId: number }): ReactNode {
  const translate = useTranslate();
  const { data: map } = useCityMap(cityId);
  if (!map || map.in_use || map.state === 'building') return null;
  const open = (
    <Button component={Link} to="?tab=map" size="small" sx={{ whiteSpace: 'nowrap' }}>
      {translate('maps.add')}
    </Button>
  );
  return (
    <Alert severity="info" action={open}>
      {translate('maps.offer')}
    </Alert>
  );
}

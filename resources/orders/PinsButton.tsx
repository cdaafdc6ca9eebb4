import PinIcon from '@mui/icons-material/PlaceOutlined';
import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import { Link } from 'react-router';

const WAITING = { filter: { live: true, located: false }, pagination: { page: 1, perPage: 1 } };

/** Leads to the orders that wait for a pin, and says how many they are. */
export function PinsButton(): ReactElement {
  const translate = useTranslate();
  const { total: waiting } = useGetList('orders', WAITING, { refetchInterval: 15_000 });
  return (
    <Button
      size="small"
      color={waiting ? 'error' : 'secondary'}
      startIcon={<PinIcon />}
      component={Link}
      to="/admin/orders/pins"
    >
      {waiting ? `${translate('addresses.waiting')} · ${waiting}` : translate('addresses.pins')}
    </Button>
  );
}

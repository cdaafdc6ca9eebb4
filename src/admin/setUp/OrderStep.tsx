import { Alert, Box, Button, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useGetList, useTranslate } from 'react-admin';
import { Link } from 'react-router';
import type { City } from '../../../domain/entities/city.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { SetUpCounts } from '../../../domain/firm/setUp.ts';
import { StatusChip } from '../../ui/StatusChip.tsx';
import { FirstOrderForm } from './FirstOrderForm.tsx';
import { THE_FIRST } from './StepForm.tsx';

const THE_NEWEST = { ...THE_FIRST, sort: { field: 'id', order: 'DESC' } } as const;

function Follow({ order, hasDriverIn }: { order: Order; hasDriverIn: boolean }): ReactElement {
  const translate = useTranslate();
  const next = order.user_id ? 'carried' : hasDriverIn ? 'offered' : 'needs_driver';
  return (
    <>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1.5 }}>
        <Typography variant="subtitle2" component="p">
          {order.address_line_1}
        </Typography>
        <StatusChip status={order.status} />
      </Box>
      <Typography role="status">{translate(`set_up.order.${next}`)}</Typography>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
        <Button variant="contained" component={Link} to="/admin/dispatch">
          {translate('set_up.order.on_board')}
        </Button>
        <Button variant="outlined" href={order.tracking_url} target="_blank">
          {translate('set_up.order.as_customer')}
        </Button>
      </Box>
    </>
  );
}

interface Props {
  city: City;
  counts: SetUpCounts;
  isMapBuilding: boolean;
}

export function OrderStep({ city, counts, isMapBuilding }: Props): ReactNode {
  const translate = useTranslate();
  const { data: [order] = [], isPending } = useGetList<Order>('orders', THE_NEWEST, {
    refetchInterval: 2000,
  });
  if (isPending) return null;
  if (order && !order.ended_at) return <Follow order={order} hasDriverIn={counts.clocked_in > 0} />;
  if (counts.companies > 0)
    return (
      <div>
        <Button variant="contained" component={Link} to="/admin/orders/create">
          {translate('orders.create.title')}
        </Button>
      </div>
    );
  return (
    <>
      {isMapBuilding && <Alert severity="info">{translate('set_up.order.map_building')}</Alert>}
      <FirstOrderForm city={city} />
    </>
  );
}

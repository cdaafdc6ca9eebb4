import { Box, Link, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import {
  ListContextProvider,
  ResourceContextProvider,
  useGetList,
  useListController,
  useTranslate,
} from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { amMerchant, mayI } from '../../../dataProviders/authProvider.ts';
import { useCity } from '../../../dataProviders/cities.ts';
import { useLiveOrders } from '../../../dataProviders/liveOrders.ts';
import type { LiveOrder } from '../../../domain/dispatch/board.ts';
import { statusGroup } from '../../../domain/orders/lifecycle.ts';
import { dayStart, localDay } from '../../../domain/time/localTime.ts';
import { Figures, listPath } from '../../../resources/common/layout/Figures.tsx';
import { OrderRows } from '../../../resources/orders/OrderRows.tsx';
import { useNow } from '../../ui/useNow.ts';

const SOONEST_FIRST = { field: 'deadline_at', order: 'ASC' } as const;

/** Today's orders in the user's scope: how they stand, and those that are due first. `children` go between the two. */
export function Today({
  title = 'home.due_first',
  children,
}: {
  title?: string;
  children?: ReactNode;
}): ReactElement {
  const translate = useTranslate();
  const now = useNow();
  const zone = useCity(null)?.time_zone ?? 'UTC';
  const { data: live } = useLiveOrders();
  const count = (holds: (order: LiveOrder) => boolean): number | undefined => live?.filter(holds).length;
  const { total: delivered } = useGetList('orders', {
    pagination: { page: 1, perPage: 1 },
    sort: { field: 'ended_at', order: 'DESC' },
    filter: { status: 'delivery_done', ended_at_gte: dayStart(localDay(now, zone), zone) },
  });
  const list = useListController({
    resource: 'orders',
    // A merchant's pre-orders for today are deliveries like any other.
    filter: { today: true, ...(!amMerchant() && { status_neq: 'queued' }) },
    sort: SOONEST_FIRST,
    perPage: 25,
    disableSyncWithLocation: true,
    storeKey: false,
  });

  const late = count(
    ({ status, ended_at, deadline_at }) => status !== 'queued' && !ended_at && deadline_at < now,
  );
  const figures = [
    {
      label: 'home.pending',
      value: count(({ status }) => status !== 'queued' && statusGroup(status) === 'pending'),
      to: listPath('orders', {}),
    },
    {
      label: 'home.on_route',
      value: count(({ status }) => statusGroup(status) === 'on_route'),
      to: listPath('orders', {}),
    },
    // A merchant has these among their problems.
    ...(amMerchant()
      ? []
      : [{ label: 'home.late', value: late, to: listPath('orders', {}), isAlarm: Boolean(late) }]),
    {
      label: 'orders.views.pre_orders',
      value: count(({ status }) => status === 'queued'),
      to: listPath('orders/pre-orders', {}),
    },
    {
      label: 'home.delivered_today',
      value: delivered,
      to: listPath('orders/historic', { status: 'delivery_done' }),
    },
  ];
  return (
    <>
      {mayI('counters', 'read') && (
        <Figures figures={figures.map((figure) => ({ ...figure, label: translate(figure.label) }))} />
      )}
      {children}
      <Box sx={{ display: 'flex', alignItems: 'baseline', justifyContent: 'space-between', mt: 1 }}>
        <Typography variant="h6" component="h2">
          {translate(title)}
        </Typography>
        <Link component={RouterLink} to="/admin/orders" variant="body2">
          {translate('home.all_orders')}
        </Link>
      </Box>
      <ResourceContextProvider value="orders">
        <ListContextProvider value={list}>
          <OrderRows />
        </ListContextProvider>
      </ResourceContextProvider>
    </>
  );
}

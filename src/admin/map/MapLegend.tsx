import { Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useLiveDrivers } from '../../../dataProviders/liveDrivers.ts';
import { useLiveOrders } from '../../../dataProviders/liveOrders.ts';
import { ORDER_STATUSES } from '../../../domain/orders/lifecycle.ts';
import { StatusIcon } from '../../ui/StatusChip.tsx';
import { statusColour } from '../../ui/statusLook.ts';

/** Says what each pin on the map means, and how many there are. */
export function MapLegend(): ReactElement {
  const translate = useTranslate();
  const { data: orders = [] } = useLiveOrders();
  const { data: drivers = [] } = useLiveDrivers();
  const counted = ORDER_STATUSES.map((status) => ({
    status,
    count: orders.filter((order) => order.status === status).length,
  }));
  return (
    <Stack
      direction="row"
      sx={{ flex: 'none', gap: 0.75, alignItems: 'center', minHeight: 24, overflowX: 'auto' }}
    >
      <Typography variant="body2" sx={{ fontWeight: 600, pr: 1, whiteSpace: 'nowrap' }}>
        {translate('map.drivers_working', {
          smart_count: drivers.filter((driver) => driver.clocked_in_at).length,
        })}
      </Typography>
      {counted
        .filter(({ count }) => count > 0)
        .map(({ status, count }) => (
          <span key={status} className="status-chip" style={{ color: statusColour(status) }}>
            <StatusIcon status={status} />
            {translate(`status.${status}`)} {count}
          </span>
        ))}
    </Stack>
  );
}

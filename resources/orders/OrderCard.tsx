import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useRecordContext, useTranslate } from 'react-admin';
import type { Order } from '../../domain/entities/order.ts';
import { useFormat } from '../../src/ui/format.ts';
import { StatusChip } from '../../src/ui/StatusChip.tsx';
import { Lateness } from './Lateness.tsx';
import { contactName, joined } from './wordsOf.ts';

/** An order in a list on a phone. */
export function OrderCard(): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const order = useRecordContext() as Order;
  return (
    <>
      <Box sx={{ display: 'flex', justifyContent: 'space-between', alignItems: 'baseline', gap: 1 }}>
        <Typography sx={{ fontWeight: 650 }}>{order.address_line_1}</Typography>
        <Typography variant="body2" sx={{ flex: 'none' }}>
          {translate('phone.due', { time: format.moment(order.deadline_at, order.time_zone) })}
        </Typography>
      </Box>
      <Typography variant="body2" color="textSecondary">
        {joined([order.number, contactName(order), order.pickup_name ?? order.pickup_address])}
      </Typography>
      <Box
        sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: '4px 8px', typography: 'body2' }}
      >
        <StatusChip status={order.status} />
        {order.driver_name}
        <Lateness order={order} />
        {order.live && !order.located && (
          <Typography variant="caption" color="error" sx={{ fontWeight: 600 }}>
            {translate('orders.no_pin')}
          </Typography>
        )}
      </Box>
    </>
  );
}

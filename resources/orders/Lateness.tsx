import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import type { Order } from '../../domain/entities/order.ts';
import { delayOf } from '../../domain/orders/lateness.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useNow } from '../../src/ui/useNow.ts';

/** "12 min late", or nothing for an order that is on time. It is red only while someone can still act. */
export function Lateness({ order }: { order: Order }): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const delay = delayOf(order, useNow());
  if (!delay) return null;
  const colour = delay.isForecast ? 'warning.main' : 'error.main';
  return (
    <Box
      component="span"
      sx={{
        color: order.ended_at ? 'text.secondary' : colour,
        fontSize: 12,
        fontWeight: 600,
        whiteSpace: 'nowrap',
      }}
    >
      {translate(delay.isForecast ? 'orders.will_be_late' : 'orders.late', {
        time: format.duration(delay.seconds),
      })}
    </Box>
  );
}

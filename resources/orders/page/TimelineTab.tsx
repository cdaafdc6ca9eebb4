import { Box, Card, Divider, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import { DRIVER_STEPS, type OrderStatus } from '../../../domain/orders/lifecycle.ts';
import type { TimelineEntry } from '../../../domain/orders/parts.ts';
import { type Instant, secondsBetween } from '../../../domain/time/instants.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { StatusIcon } from '../../../src/ui/StatusChip.tsx';
import { statusColour } from '../../../src/ui/statusLook.ts';
import { useNow } from '../../../src/ui/useNow.ts';
import { Loaded } from '../../common/layout/Loaded.tsx';

interface MilestoneProps {
  status: OrderStatus;
  time?: string;
  /** How long it stayed in this status. */
  stayed?: string;
  isLast: boolean;
}

function Milestone({ status, time, stayed, isLast }: MilestoneProps): ReactElement {
  const translate = useTranslate();
  const colour = time ? statusColour(status) : 'text.disabled';
  return (
    <Box
      component="li"
      sx={{ display: 'grid', gridTemplateColumns: '26px 1fr auto', columnGap: 1.5, alignItems: 'center' }}
    >
      <Box
        sx={{
          color: colour,
          border: 1.5,
          borderRadius: '50%',
          height: 26,
          boxSizing: 'border-box',
          display: 'grid',
          placeItems: 'center',
        }}
      >
        <StatusIcon status={status} />
      </Box>
      <Typography color={time ? 'textPrimary' : 'textSecondary'} sx={{ fontWeight: time ? 600 : 400 }}>
        {translate(`orders.timeline.${status}`, { _: translate(`status.${status}`) })}
      </Typography>
      <Typography>{time}</Typography>
      {!isLast && (
        <>
          <Box sx={{ width: 2, height: stayed ? 24 : 12, bgcolor: 'divider', justifySelf: 'center' }} />
          <Typography variant="caption" color="textSecondary">
            {stayed}
          </Typography>
        </>
      )}
    </Box>
  );
}

function Timeline({ order, entries }: { order: Order; entries: TimelineEntry[] }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const now = useNow();
  const between = (from: Instant, to: Instant): string =>
    format.duration(Math.max(0, secondsBetween(from, to)));
  const past = entries.map(({ order_status, occurred_at }, index) => {
    const until = entries[index + 1]?.occurred_at ?? (order.ended_at ? undefined : now);
    return {
      status: order_status,
      time: format.moment(occurred_at, order.time_zone),
      stayed: until && between(occurred_at, until),
    };
  });
  const ahead = order.ended_at
    ? []
    : DRIVER_STEPS.slice(DRIVER_STEPS.indexOf(order.status_before_hold ?? order.status) + 1);
  const milestones = [...past, ...ahead.map((status) => ({ status }))];
  return (
    <Card sx={{ p: 2.5, maxWidth: 560 }}>
      <Box component="ol" sx={{ m: 0, p: 0 }}>
        {[...milestones.entries()].map(([position, milestone]) => (
          <Milestone key={position} {...milestone} isLast={position === milestones.length - 1} />
        ))}
      </Box>
      <Divider sx={{ my: 2 }} />
      <Typography variant="subtitle2" component="p" sx={{ display: 'flex', justifyContent: 'space-between' }}>
        <span>{translate('orders.total_time')}</span>{' '}
        <span>{between(order.created_at, order.ended_at ?? now)}</span>
      </Typography>
    </Card>
  );
}

export function TimelineTab({ order }: { order: Order }): ReactElement {
  return (
    <Loaded query={useOrderDetail('GET /orders/{id}/parts', order.id)}>
      {({ timeline }) => <Timeline order={order} entries={timeline} />}
    </Loaded>
  );
}

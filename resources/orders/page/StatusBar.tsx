import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { Order } from '../../../domain/entities/order.ts';
import {
  DRIVER_STEPS,
  hasEnded,
  type OrderStatus,
  STATUS_GROUPS,
  statusGroup,
} from '../../../domain/orders/lifecycle.ts';
import { statusColour } from '../../../src/ui/statusLook.ts';
import { ON_PHONE } from '../../common/layout/useIsPhone.ts';

const STEPS: OrderStatus[] = ['open', ...DRIVER_STEPS];

/** Pending, on route and completed, with a segment for each step in them. */
export function StatusBar({ order }: { order: Order }): ReactElement {
  const translate = useTranslate();
  const group = statusGroup(order.status);
  const reached = hasEnded(order.status)
    ? STEPS.length
    : Math.max(0, STEPS.indexOf(order.status_before_hold ?? order.status));
  return (
    <Box
      component="ol"
      aria-label={translate('fields.status')}
      sx={{ display: 'flex', gap: 1.5, listStyle: 'none', m: 0, p: 0 }}
    >
      {STATUS_GROUPS.map((name) => {
        const steps = STEPS.filter((step) => statusGroup(step) === name);
        return (
          <Box
            component="li"
            key={name}
            aria-current={name === group ? 'step' : undefined}
            sx={{ flex: steps.length, minWidth: 110, [ON_PHONE]: { minWidth: 'max-content' } }}
          >
            <Box sx={{ display: 'flex', gap: '3px', mb: 0.5 }}>
              {steps.map((step) => (
                <Box
                  key={step}
                  title={translate(`status.${step}`)}
                  sx={{
                    flex: 1,
                    height: 6,
                    borderRadius: 3,
                    bgcolor: STEPS.indexOf(step) <= reached ? statusColour(order.status) : 'divider',
                  }}
                />
              ))}
            </Box>
            <Typography
              variant="overline"
              color={name === group ? 'textPrimary' : 'textSecondary'}
              sx={{ fontWeight: name === group ? 700 : 500 }}
            >
              {translate(`orders.groups.${name}`)}
            </Typography>
          </Box>
        );
      })}
    </Box>
  );
}

import { Box, Button, Link, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import type { Order } from '../../../domain/entities/order.ts';
import { canMove } from '../../../domain/orders/lifecycle.ts';
import { Lateness } from '../../../resources/orders/Lateness.tsx';
import { joined, orderPath } from '../../../resources/orders/wordsOf.ts';
import { StatusChip } from '../../ui/StatusChip.tsx';

interface Props {
  order: Order;
  isSelected: boolean;
  onSelect: () => void;
  onAsk: (kind: 'assign' | 'cancel') => void;
}

export function OrderCard({ order, isSelected, onSelect, onAsk }: Props): ReactElement {
  const translate = useTranslate();
  return (
    <Box
      component="article"
      aria-label={order.number}
      onClick={onSelect}
      onFocus={onSelect}
      sx={{
        px: 1.5,
        py: 1,
        borderBottom: 1,
        borderColor: 'divider',
        bgcolor: isSelected ? 'action.selected' : undefined,
      }}
    >
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 1 }}>
        <Link component={RouterLink} to={orderPath(order.id)} sx={{ fontWeight: 650 }}>
          {order.number}
        </Link>
        <StatusChip status={order.status} />
        <Lateness order={order} />
      </Box>
      <Typography variant="body2" noWrap>
        {joined([order.place_name ?? order.pickup_address, order.address_line_1], ' → ')}
      </Typography>
      <Box sx={{ display: 'flex', alignItems: 'center' }}>
        <Typography variant="body2" color="textSecondary" noWrap sx={{ flex: 1 }}>
          {order.driver_name}
        </Typography>
        {canMove(order, 'assigned') && (
          <Button size="small" onClick={() => onAsk('assign')}>
            {translate(order.user_id ? 'assign.reassign' : 'assign.assign')}
          </Button>
        )}
        {canMove(order, 'order_cancelled') && (
          <Button size="small" color="secondary" onClick={() => onAsk('cancel')}>
            {translate('ra.action.cancel')}
          </Button>
        )}
      </Box>
    </Box>
  );
}

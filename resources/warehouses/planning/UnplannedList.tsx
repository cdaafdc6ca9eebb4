import { ListItemButton, ListItemText, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { Draft } from '../../../domain/dispatch/planning.ts';

export function UnplannedList({
  draft,
  onSelect,
}: {
  draft: Draft;
  onSelect: (id: number) => void;
}): ReactElement {
  const translate = useTranslate();
  const orders = new Map(draft.orders.map((order) => [order.id, order]));
  return (
    <>
      <Typography variant="subtitle2" component="h3" sx={{ px: 2, pt: 1.5 }}>
        {translate('planning.unplanned', { count: draft.unplanned.length })}
      </Typography>
      <Typography variant="body2" color="textSecondary" sx={{ px: 2, py: 0.5 }}>
        {translate('planning.move_help')}
      </Typography>
      {draft.unplanned.map(({ order_id, reason }) => (
        <ListItemButton key={order_id} dense divider onClick={() => onSelect(order_id)}>
          <ListItemText
            primary={`${orders.get(order_id)?.number} · ${orders.get(order_id)?.address_line_1}`}
            secondary={translate(`planning.reasons.${reason}`)}
          />
        </ListItemButton>
      ))}
    </>
  );
}

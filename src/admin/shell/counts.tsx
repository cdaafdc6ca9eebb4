import { Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { useLiveOrders } from '../../../dataProviders/liveOrders.ts';
import { useUnreadMessages } from '../../../dataProviders/talk.ts';
import { useOpenTickets } from '../../../dataProviders/tickets.ts';

/** A live figure beside a menu item. */
function MenuCount({ count }: { count: number | undefined }): ReactNode {
  if (!count || !mayI('counters', 'read')) return null;
  return (
    <Typography variant="caption" color="textSecondary" sx={{ fontWeight: 600 }}>
      {count}
    </Typography>
  );
}

export function LiveOrderCount(): ReactNode {
  return <MenuCount count={useLiveOrders().data?.length} />;
}

export function OpenTicketCount(): ReactNode {
  return <MenuCount count={useOpenTickets().count} />;
}

export function UnreadMessageCount(): ReactNode {
  return <MenuCount count={useUnreadMessages().total} />;
}

import CallIcon from '@mui/icons-material/Call';
import MessageIcon from '@mui/icons-material/ForumOutlined';
import { Badge, Box, IconButton, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { mayI } from '../../dataProviders/authProvider.ts';
import { liveDriversQuery } from '../../dataProviders/liveDrivers.ts';
import { conversationPath, useUnreadMessages } from '../../dataProviders/talk.ts';
import type { LiveDriver } from '../../domain/dispatch/drivers.ts';
import { joined } from '../orders/wordsOf.ts';

/** Undefined for a role that may not see the drivers. The list is kept current, so a button need not read it again. */
function useDriver(id: number): LiveDriver | undefined {
  const { data } = useQuery({ ...liveDriversQuery, enabled: mayI('board', 'read'), staleTime: 60_000 });
  return data?.find((driver) => driver.id === id);
}

export function CallButton({ driverId }: { driverId: number }): ReactNode {
  const translate = useTranslate();
  const driver = useDriver(driverId);
  if (!driver?.mobile) return null;
  return (
    <IconButton
      color="primary"
      href={`tel:${driver.mobile}`}
      aria-label={translate('phone.call', { name: driver.name })}
    >
      <CallIcon />
    </IconButton>
  );
}

function MessageButton({ driverId }: { driverId: number }): ReactElement {
  const translate = useTranslate();
  const unread = useUnreadMessages().of(driverId);
  const about =
    unread > 0 ? translate('orders.messages.unread', { smart_count: unread }) : translate('talk.title');
  return (
    <IconButton
      color="primary"
      component={Link}
      to={conversationPath(driverId)}
      aria-label={joined([useDriver(driverId)?.name, about], ': ')}
    >
      <Badge badgeContent={unread} color="primary">
        <MessageIcon />
      </Badge>
    </IconButton>
  );
}

export function ContactButtons({ driverId }: { driverId: number }): ReactElement {
  return (
    <>
      {mayI('driver_messages', 'read') && <MessageButton driverId={driverId} />}
      <CallButton driverId={driverId} />
    </>
  );
}

/** A driver's name and number, and the ways to reach them. */
export function DriverContact({ id, name }: { id: number; name: string | null }): ReactElement {
  return (
    <Box sx={{ display: 'flex', alignItems: 'center' }}>
      <Box sx={{ flex: 1 }}>
        <Typography sx={{ fontWeight: 600 }}>{name}</Typography>
        <Typography variant="body2" color="textSecondary">
          {useDriver(id)?.mobile}
        </Typography>
      </Box>
      <ContactButtons driverId={id} />
    </Box>
  );
}

import NotificationsIcon from '@mui/icons-material/NotificationsOutlined';
import { Badge, IconButton, Tooltip } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import { useUnreadCount } from '../../../dataProviders/notifications.ts';

export function InboxButton(): ReactElement {
  const translate = useTranslate();
  const count = useUnreadCount() ?? 0;
  return (
    <Tooltip title={translate('inbox.unread', { count })}>
      <IconButton component={Link} to="/admin/notifications">
        <Badge badgeContent={count} color="primary">
          <NotificationsIcon fontSize="small" />
        </Badge>
      </IconButton>
    </Tooltip>
  );
}

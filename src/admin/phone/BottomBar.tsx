import { Badge, BottomNavigation, BottomNavigationAction } from '@mui/material';
import type { ComponentType, ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link, useLocation } from 'react-router';
import { amMerchant } from '../../../dataProviders/authProvider.ts';
import { useLiveOrders } from '../../../dataProviders/liveOrders.ts';
import { useUnreadMessages } from '../../../dataProviders/talk.ts';
import { useOpenTickets } from '../../../dataProviders/tickets.ts';
import { useNow } from '../../ui/useNow.ts';
import { orderState } from '../map/states.ts';
import { destinationAt, openToMe } from '../menu/destinations.ts';

type Counted = { children: ReactNode };

/** MUI hides a badge from screen readers, and nothing else here says the number. */
function Count({ count, ...badge }: Counted & { count?: number; color: 'error' | 'primary' }): ReactElement {
  return <Badge {...badge} badgeContent={count} slotProps={{ badge: { 'aria-hidden': !count } }} />;
}

function AtRisk({ children }: Counted): ReactElement {
  const now = useNow(10);
  const count = useLiveOrders().data?.filter((order) => orderState(order, now) === 'on_risk').length;
  return (
    <Count count={count} color="error">
      {children}
    </Count>
  );
}

function OpenTickets({ children }: Counted): ReactElement {
  return (
    <Count count={useOpenTickets().count} color="primary">
      {children}
    </Count>
  );
}

function Unread({ children }: Counted): ReactElement {
  return (
    <Count count={useUnreadMessages().total} color="primary">
      {children}
    </Count>
  );
}

/** The first five that the user may open are shown. */
const PATHS = ['dispatch', 'orders', 'map', 'tickets', 'messages', '', 'statements'];
const MERCHANTS_PATHS = ['', 'orders', 'statements', 'dashboard'];
const BADGES: Record<string, ComponentType<Counted>> = {
  dispatch: AtRisk,
  tickets: OpenTickets,
  messages: Unread,
};

export default function BottomBar(): ReactElement {
  const translate = useTranslate();
  const { pathname } = useLocation();
  const items = openToMe(amMerchant() ? MERCHANTS_PATHS : PATHS).slice(0, 5);
  const open = items.find((item) => item === destinationAt(pathname));
  return (
    <BottomNavigation
      component="nav"
      aria-label={translate('menu.operate')}
      showLabels
      value={open?.path ?? null}
      sx={{
        flex: 'none',
        borderTop: 1,
        borderColor: 'divider',
        '& .MuiBottomNavigationAction-label.MuiBottomNavigationAction-label': {
          fontSize: 11.5,
          fontWeight: 550,
        },
      }}
    >
      {items.map(({ path, label, Icon }) => {
        const Counter = BADGES[path];
        return (
          <BottomNavigationAction
            key={path}
            value={path}
            component={Link}
            to={`/admin/${path}`}
            aria-current={path === open?.path ? 'page' : undefined}
            label={translate(label, { smart_count: 2 })}
            icon={
              Counter ? (
                <Counter>
                  <Icon />
                </Counter>
              ) : (
                <Icon />
              )
            }
            sx={{ px: 0, pt: 0.5, gap: 0.25 }}
          />
        );
      })}
    </BottomNavigation>
  );
}

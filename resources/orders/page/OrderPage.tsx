import { Alert, Chip, LinearProgress, Link, Typography } from '@mui/material';
import type { ComponentType, ReactElement, ReactNode } from 'react';
import { RecordContextProvider, useGetOne, useTranslate } from 'react-admin';
import { Link as RouterLink, useParams } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import type { Action } from '../../../domain/access/policy.ts';
import type { Order } from '../../../domain/entities/order.ts';
import { StatusChip } from '../../../src/ui/StatusChip.tsx';
import { messageOf } from '../../common/commands/useCause.ts';
import { Page } from '../../common/layout/Page.tsx';
import { PageTabs } from '../../common/layout/PageTabs.tsx';
import { useIsPhone } from '../../common/layout/useIsPhone.ts';
import { DriverContact } from '../../drivers/DriverContact.tsx';
import { Lateness } from '../Lateness.tsx';
import { useWait } from '../useWait.ts';
import { contactName, joined } from '../wordsOf.ts';
import { BasketTab } from './BasketTab.tsx';
import { DriverTab } from './DriverTab.tsx';
import { FailedAttempt } from './FailedAttempt.tsx';
import { LogTab } from './LogTab.tsx';
import { MessagesTab } from './MessagesTab.tsx';
import { OrderActions } from './OrderActions.tsx';
import { PositionsTab } from './PositionsTab.tsx';
import { StatusBar } from './StatusBar.tsx';
import { StatusTab } from './StatusTab.tsx';
import { TimelineTab } from './TimelineTab.tsx';
import { WayPointTab } from './WayPointTab.tsx';

const TABS: [name: string, right: Action<'orders'>, content: ComponentType<{ order: Order }>][] = [
  ['status', 'read', StatusTab],
  ['timeline', 'read', TimelineTab],
  ['log', 'read_log', LogTab],
  ['messages', 'read_log', MessagesTab],
  ['driver', 'read_driver', DriverTab],
  ['basket', 'read', BasketTab],
  ['positions', 'read_driver', PositionsTab],
  ['way_point', 'read_driver', WayPointTab],
];

function Missing({ error }: { error: unknown }): ReactElement {
  const translate = useTranslate();
  return (
    <Page title={messageOf(error, translate)}>
      <Link component={RouterLink} to="/admin/orders">
        {translate('resources.orders.name', { smart_count: 2 })}
      </Link>
    </Page>
  );
}

function WhyWaiting({ order }: { order: Order }): ReactNode {
  const wait = useWait(order);
  return (
    wait && (
      <Alert severity="info" role="note">
        {wait}
      </Alert>
    )
  );
}

export function OrderPage(): ReactElement {
  const translate = useTranslate();
  const isPhone = useIsPhone();
  const { data: order, error } = useGetOne<Order>('orders', { id: Number(useParams().id) });
  if (!order)
    return error ? <Missing error={error} /> : <LinearProgress aria-label={translate('ra.page.loading')} />;
  const badge = (
    <>
      <StatusChip status={order.status} />
      <Lateness order={order} />
      {order.unread_messages > 0 && mayI('tickets', 'edit') && (
        <Chip
          clickable
          component={RouterLink}
          to="?tab=messages"
          size="small"
          color="primary"
          label={translate('orders.messages.unread', { smart_count: order.unread_messages })}
        />
      )}
      {order.marketplace && <Chip size="small" label={translate('marketplace.title')} />}
      {order.risks
        .filter((risk) => risk !== 'late')
        .map((risk) => (
          <Chip key={risk} size="small" color="error" label={translate(`risks.${risk}`)} />
        ))}
    </>
  );
  return (
    <RecordContextProvider key={order.id} value={order}>
      <Page
        title={`${translate('orders.number')} ${order.number}`}
        badge={badge}
        actions={<OrderActions order={order} />}
        actsAtFoot
      >
        {isPhone && (
          <Typography sx={{ fontWeight: 600 }}>
            {joined([order.address_line_1, contactName(order)])}
          </Typography>
        )}
        <StatusBar order={order} />
        <WhyWaiting order={order} />
        {isPhone && order.user_id && order.driver_name && (
          <DriverContact id={order.user_id} name={order.driver_name} />
        )}
        {order.status === 'on_hold' && mayI('orders', 'read_log') && <FailedAttempt order={order} />}
        <PageTabs
          tabs={TABS.map(([name, right, Content]) => ({
            name,
            hidden: !mayI('orders', right),
            feature: name === 'way_point' ? 'way_points' : undefined,
            content: <Content order={order} />,
          }))}
        />
      </Page>
    </RecordContextProvider>
  );
}

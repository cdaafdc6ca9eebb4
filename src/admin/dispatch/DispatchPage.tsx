import { Box, Card } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { useLiveOrders } from '../../../dataProviders/liveOrders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import { EmptyState } from '../../../resources/common/EmptyState.tsx';
import { Loaded } from '../../../resources/common/Loaded.tsx';
import { Page } from '../../../resources/common/Page.tsx';
import { AssignDialog } from '../../../resources/drivers/AssignDialog.tsx';
import { CancelOrderDialog } from '../../../resources/orders/CancelOrderDialog.tsx';
import { LiveMap } from '../map/LiveMap.tsx';
import { OrderCard } from './OrderCard.tsx';

const byUrgency = (a: Order, b: Order): number =>
  Number(a.user_id !== null) - Number(b.user_id !== null) || a.deadline_at.localeCompare(b.deadline_at);

export default function DispatchPage(): ReactElement {
  const translate = useTranslate();
  const [selectedId, select] = useState<number>();
  const [dialog, setDialog] = useState<{ kind: 'assign' | 'cancel'; order: Order }>();
  const close = (): void => setDialog(undefined);
  return (
    <Page title={translate('menu.dispatch')} fill>
      <Box sx={{ flex: 1, minHeight: 0, display: 'flex', gap: 1.5 }}>
        <Card sx={{ width: 380, overflowY: 'auto' }}>
          <Loaded query={useLiveOrders()}>
            {(orders) =>
              orders.length === 0 ? (
                <EmptyState text={translate('resources.orders.empty')} />
              ) : (
                orders
                  .toSorted(byUrgency)
                  .map((order) => (
                    <OrderCard
                      key={order.id}
                      order={order}
                      isSelected={order.id === selectedId}
                      onSelect={() => select(order.id)}
                      onAsk={(kind) => setDialog({ kind, order })}
                    />
                  ))
              )
            }
          </Loaded>
        </Card>
        <LiveMap selectedId={selectedId} onSelect={select} />
      </Box>
      {dialog?.kind === 'assign' && <AssignDialog order={dialog.order} onClose={close} />}
      {dialog?.kind === 'cancel' && <CancelOrderDialog orders={[dialog.order]} onClose={close} />}
    </Page>
  );
}

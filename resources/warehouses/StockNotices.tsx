import { Alert, Button } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { useGetOne, useTranslate } from 'react-admin';
import { call } from '../../dataProviders/http.ts';
import type { Stock } from '../../dataProviders/planning.ts';
import type { Order } from '../../domain/entities/order.ts';
import { firstFew } from '../../domain/text/firstFew.ts';
import { useCommand } from '../common/commands/useCommand.ts';
import { PinDialog } from '../orders/dialogs/PinDialog.tsx';

const MOST_NAMED = 5;

const numbersOf = (orders: { number: string }[]): string =>
  firstFew(
    orders.map(({ number }) => number),
    MOST_NAMED,
  );

function PinOf({ orderId, onClose }: { orderId: number; onClose: () => void }): ReactNode {
  const { data: order } = useGetOne<Order>('orders', { id: orderId });
  return order && <PinDialog order={order} onClose={onClose} />;
}

export function Unpinned({ orders }: Pick<Stock, 'orders'>): ReactElement {
  const translate = useTranslate();
  const [pinning, setPinning] = useState<number>();
  const unpinned = orders.filter(({ location }) => !location);
  const action = (
    <Button color="inherit" size="small" onClick={() => setPinning(unpinned[0]?.id)}>
      {translate('addresses.set_pin')}
    </Button>
  );
  return (
    <>
      {unpinned.length > 0 && (
        <Alert severity="warning" action={action}>
          {translate('planning.unpinned', { smart_count: unpinned.length, numbers: numbersOf(unpinned) })}
        </Alert>
      )}
      {pinning && <PinOf orderId={pinning} onClose={() => setPinning(undefined)} />}
    </>
  );
}

function Returned({ warehouseId, returned }: { warehouseId: number } & Pick<Stock, 'returned'>): ReactNode {
  const translate = useTranslate();
  const scanIn = useCommand(
    async () => {
      for (const { number } of returned)
        await call('POST /warehouses/{id}/scan', { params: { id: warehouseId }, body: { barcode: number } });
    },
    { failed: 'orders.update_failed', changes: ['orders'] },
  );
  if (returned.length === 0) return null;
  const action = (
    <Button color="inherit" size="small" loading={scanIn.isPending} onClick={() => scanIn.mutate()}>
      {translate('planning.take_back')}
    </Button>
  );
  return (
    <Alert severity="warning" action={action}>
      {translate('planning.returned', { smart_count: returned.length, numbers: numbersOf(returned) })}
    </Alert>
  );
}

/** What is on the warehouse's shelves, but would be left out of a plan. */
export function StockNotices({ warehouseId, stock }: { warehouseId: number; stock: Stock }): ReactElement {
  return (
    <>
      <Unpinned orders={stock.orders} />
      <Returned warehouseId={warehouseId} returned={stock.returned} />
    </>
  );
}

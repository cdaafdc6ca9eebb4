import { Box, Button, Card, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import {
  DataTable,
  ListContextProvider,
  Pagination,
  ResourceContextProvider,
  useList,
  useTranslate,
} from 'react-admin';
import { Link } from 'react-router';
import { type Stock, useStock } from '../../dataProviders/planning.ts';
import type { PlanOrder } from '../../domain/dispatch/planning.ts';
import { later } from '../../domain/time/instants.ts';
import { useFormat } from '../../src/ui/format.ts';
import { todayIn } from '../common/dates/todayIn.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { KeyboardRows } from '../common/lists/KeyboardRows.tsx';
import { usePromised } from '../planning/usePromised.ts';
import { PrintButton } from '../runs/PrintButton.tsx';
import { ScanBox } from '../runs/ScanBox.tsx';
import { StockNotices } from './StockNotices.tsx';
import { CollectButton, EndButton, ImportHereButton } from './stockActions.tsx';

function PreOrders({ warehouseId, stock }: { warehouseId: number; stock: Stock }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const promised = usePromised(stock.time_zone);
  const list = useList({
    data: stock.orders,
    resource: `stock_${warehouseId}`,
    perPage: 25,
    sort: { field: 'deadline_at', order: 'ASC' },
  });
  const ticked = stock.orders.filter(({ id }) => list.selectedIds?.includes(id));
  const [first = ''] = (ticked.length > 0 ? ticked : stock.orders).map((order) => order.day).sort();
  const day = later(first, todayIn(stock.time_zone));
  // With none ticked, the buttons are for the next day's work, and not for all that is booked ahead.
  const orders = ticked.length > 0 ? ticked : stock.orders.filter((order) => order.day <= day);
  const order_ids = orders.map(({ id }) => id);
  const weight = format.weight(orders.reduce((sum, order) => sum + order.weight, 0));
  const ending = { warehouseId, orders, areTicked: ticked.length > 0, zone: stock.time_zone };

  const plan = `/admin/planning?${new URLSearchParams({ city: `${stock.city_id}`, site: `${warehouseId}`, day })}`;
  return (
    <>
      <StockNotices warehouseId={warehouseId} stock={stock} />
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <ScanBox into="warehouses" id={warehouseId} label="warehouses.scan_in" />
        <ImportHereButton warehouseId={warehouseId} />
        <CollectButton warehouseId={warehouseId} />
        <Typography variant="body2" sx={{ ml: 'auto', mr: 1, fontWeight: 600 }}>
          {orders.length < stock.orders.length && ticked.length === 0 && `${format.day(day)}: `}
          {translate('runs.orders_count', { smart_count: orders.length })} · {weight}
        </Typography>
        {orders.length > 0 && (
          <>
            <PrintButton orderIds={order_ids} />
            <EndButton type="complete" {...ending} />
            <EndButton type="cancel" {...ending} />
            <Button
              variant="contained"
              component={Link}
              to={plan}
              state={{ ticked: ticked.length > 0 ? order_ids : undefined }}
            >
              {translate('planning.plan')}
            </Button>
          </>
        )}
      </Box>
      <Typography variant="body2" color="textSecondary">
        {translate('hints.flush')}
      </Typography>
      {stock.cutoff_time && (
        <Typography variant="body2" color="textSecondary">
          {translate('planning.automatic', { time: stock.cutoff_time })}
        </Typography>
      )}
      <Card sx={{ overflowX: 'auto' }}>
        {stock.orders.length === 0 ? (
          <EmptyState text={translate('orders.none.pre_orders')} />
        ) : (
          <ResourceContextProvider value="orders">
            <ListContextProvider value={list}>
              <DataTable
                body={KeyboardRows}
                bulkActionButtons
                bulkActionsToolbar={<span />}
                storeKey="stock"
                rowClick={(id) => `/admin/orders/${id}`}
              >
                <DataTable.Col source="number" label="runs.order" />
                <DataTable.Col source="name" label="fields.name" />
                <DataTable.Col source="address_line_1" label="fields.address_line_1" />
                <DataTable.Col source="deadline_at" label="planning.window" render={promised} />
                <DataTable.Col
                  source="weight"
                  label="resources.orders.fields.weight"
                  align="right"
                  render={(order: PlanOrder) => format.weight(order.weight)}
                />
              </DataTable>
              <Pagination rowsPerPageOptions={[25, 100, 500]} />
            </ListContextProvider>
          </ResourceContextProvider>
        )}
      </Card>
    </>
  );
}

/** What waits at a warehouse, and the way to the planning page. */
export function StockView({ warehouseId }: { warehouseId: number }): ReactElement {
  return (
    <Loaded query={useStock(warehouseId)}>
      {(stock) => <PreOrders warehouseId={warehouseId} stock={stock} />}
    </Loaded>
  );
}

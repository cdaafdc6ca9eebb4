import { Box, Button, Card, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import {
  DataTable,
  Form,
  ListContextProvider,
  Pagination,
  RecordContextProvider,
  ResourceContextProvider,
  useList,
  useTranslate,
} from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import type { Stock } from '../../../dataProviders/planning.ts';
import type { PreOrder } from '../../../domain/dispatch/planning.ts';
import { METRES_PER_MILE } from '../../../domain/geo/points.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { CityTimeInput } from '../../common/inputs/CityTimeInput.tsx';
import { EmptyState } from '../../common/layout/EmptyState.tsx';
import { KeyboardRows } from '../../common/lists/KeyboardRows.tsx';
import { PrintButton } from '../../runs/PrintButton.tsx';
import { ScanBox } from '../../runs/ScanBox.tsx';
import { LimitInputs } from '../LimitInputs.tsx';
import { CollectButton, EndButton, ImportButton } from './stockActions.tsx';
import type { Planner } from './usePlanner.ts';
import { usePromised } from './usePromised.ts';

export function StockView({
  warehouseId,
  stock,
  planner,
}: {
  warehouseId: number;
  stock: Stock;
  planner: Planner;
}): ReactElement {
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
  const orders = ticked.length > 0 ? ticked : stock.orders;
  const order_ids = orders.map(({ id }) => id);
  const weight = format.weight(orders.reduce((sum, order) => sum + order.weight, 0));

  function plan({ vehicle_max_distance: metres, ...terms }: FieldValues): void {
    planner.plan({ ...terms, order_ids, vehicle_max_distance_mi: metres && metres / METRES_PER_MILE });
  }
  return (
    <>
      <Card sx={{ p: 2, pt: 1.5 }}>
        <RecordContextProvider value={undefined}>
          <Form defaultValues={stock.limits} onSubmit={plan} noValidate>
            <LimitInputs>
              <CityTimeInput
                source="cutoff_time"
                label="fields.cutoff_time"
                zone={stock.time_zone}
                helperText={false}
              />
            </LimitInputs>
            <Box
              sx={{ mt: 1, display: 'flex', alignItems: 'center', justifyContent: 'space-between', gap: 2 }}
            >
              <Typography variant="body2" color="textSecondary">
                {translate('planning.limits_help')}{' '}
                {stock.cutoff_time && translate('planning.automatic', { time: stock.cutoff_time })}
              </Typography>
              <Button
                type="submit"
                variant="contained"
                disabled={orders.length === 0 || planner.isBusy}
                sx={{ flex: 'none' }}
              >
                {translate('planning.plan')}
              </Button>
            </Box>
          </Form>
        </RecordContextProvider>
      </Card>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <ScanBox into="warehouses" id={warehouseId} label="warehouses.scan_in" />
        <ImportButton warehouseId={warehouseId} />
        <CollectButton warehouseId={warehouseId} />
        <Typography variant="body2" sx={{ ml: 'auto', mr: 1, fontWeight: 600 }}>
          {translate('runs.orders_count', { smart_count: orders.length })} · {weight}
        </Typography>
        {orders.length > 0 && (
          <>
            <PrintButton orderIds={order_ids} />
            <EndButton type="complete" warehouseId={warehouseId} orders={orders} zone={stock.time_zone} />
            <EndButton type="cancel" warehouseId={warehouseId} orders={orders} zone={stock.time_zone} />
          </>
        )}
      </Box>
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
                  render={(order: PreOrder) => format.weight(order.weight)}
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

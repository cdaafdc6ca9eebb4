import { Alert, Link, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import { type Order, order as orderEntity } from '../../../domain/entities/order.ts';
import type { Parcel } from '../../../domain/orders/parts.ts';
import { sectorLabelKey } from '../../../domain/orders/wording.ts';
import { firstFew } from '../../../domain/text/firstFew.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { FieldValue } from '../../common/fields/FieldValue.tsx';
import { fieldNamed } from '../../common/fields/fieldNamed.ts';
import { Facts } from '../../common/layout/Facts.tsx';
import { Loaded } from '../../common/layout/Loaded.tsx';
import { OrderTable } from '../OrderTable.tsx';
import { contactName, joined } from '../wordsOf.ts';
import { JobPanel } from './JobPanel.tsx';
import { MapCard } from './MapCard.tsx';
import { OrderPanel, PanelGrid } from './OrderPanel.tsx';

function OrderFacts({ order }: { order: Order }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const at = (instant: Instant | null): string | null => instant && format.moment(instant, order.time_zone);
  const money = (amount: number | null): string | false =>
    amount !== null && format.money(amount, order.currency);
  const distance = order.distance !== null && format.distance(order.distance);
  const customer = order.customer_id && mayI('customers', 'read') && (
    <Link component={RouterLink} to={`/admin/customers/${order.customer_id}`}>
      {contactName(order)}
    </Link>
  );
  const price = (
    <>
      {money(order.price_for_company)}
      <Link component={RouterLink} to="?tab=basket" sx={{ ml: 1.5 }}>
        {translate('pricing.why_this_price')}
      </Link>
    </>
  );
  const needs = order.exception_ids.length > 0 && mayI('exceptions', 'pick') && (
    <FieldValue resource="orders" field={fieldNamed(orderEntity, 'exception_ids')} record={order} />
  );
  return (
    <Facts
      facts={[
        ['fields.company_id', order.company_name],
        ['resources.customers.name', customer],
        ['fields.service_id', order.service_name],
        ['fields.user_id', order.driver_name],
        ['orders.needs', needs],
        ['resources.orders.fields.job_at', at(order.job_at)],
        ['resources.orders.fields.ready_at', at(order.ready_at)],
        ['orders.deadline', at(order.deadline_at)],
        [
          'orders.distance',
          distance && order.distance_estimated ? translate('orders.estimate', { value: distance }) : distance,
        ],
        ['resources.orders.fields.weight', order.weight && format.weight(order.weight)],
        ['resources.orders.fields.price_for_company', price],
        ['resources.orders.fields.price_for_driver', money(order.price_for_driver)],
        ['resources.orders.fields.cash_due', money(order.cash_due || null)],
        ['fields.pickup_cash_due', money(order.pickup_cash_due || null)],
        ['resources.orders.fields.paid_at', at(order.paid_at)],
        ['fields.external_id', order.external_id !== order.number && order.external_id],
        ['resources.orders.fields.reference', order.reference],
        ['orders.reason', joined([order.order_resolution_name, order.resolution_additional_info])],
        ['orders.customer_reads', translate(sectorLabelKey(order.wording, order.status))],
      ]}
    />
  );
}

function LeftBehind({ parcels }: { parcels: Parcel[] }): ReactNode {
  const translate = useTranslate();
  const barcodes = parcels.filter(({ left_behind }) => left_behind).map(({ barcode }) => barcode);
  if (barcodes.length === 0) return null;
  return (
    <Alert severity="warning" role="note">
      {translate('orders.log.parcels_missing')}: {firstFew(barcodes)}
    </Alert>
  );
}

export function StatusTab({ order }: { order: Order }): ReactElement {
  const translate = useTranslate();
  return (
    <Loaded query={useOrderDetail('GET /orders/{id}/parts', order.id)}>
      {({ jobs, parcels }) => (
        <>
          <LeftBehind parcels={parcels} />
          <PanelGrid>
            {jobs
              .filter((job) => job.main || job.status !== 'cancelled')
              .map((job) => (
                <JobPanel key={job.id} order={order} job={job} />
              ))}
          </PanelGrid>
          <PanelGrid>
            <OrderPanel title="orders.details">
              <OrderFacts order={order} />
            </OrderPanel>
            <MapCard order={order} />
          </PanelGrid>
          {order.booking_id && (
            <>
              <Typography variant="subtitle2" component="h2">
                {translate('orders.booked_together')}
              </Typography>
              <OrderTable filter={{ booking_id: order.booking_id, id_neq: order.id }} />
            </>
          )}
        </>
      )}
    </Loaded>
  );
}

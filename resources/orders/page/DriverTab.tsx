import { Link } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { OrderDriver } from '../../../domain/orders/parts.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { Facts } from '../../common/layout/Facts.tsx';
import { Loaded } from '../../common/layout/Loaded.tsx';
import { OrderPanel, PanelGrid } from './OrderPanel.tsx';

function DriverFacts({ order, driver }: { order: Order; driver: OrderDriver }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const linked = (resource: 'users' | 'runs', id: number, text: string): ReactNode =>
    mayI(resource, 'read') && (
      <Link component={RouterLink} to={`/admin/${resource}/${id}`}>
        {text}
      </Link>
    );
  return (
    <Facts
      facts={[
        ['fields.name', linked('users', driver.id, driver.name) || driver.name],
        ['fields.mobile', driver.mobile && <Link href={`tel:${driver.mobile}`}>{driver.mobile}</Link>],
        ['fields.transport_type', driver.transport_type && translate(`choices.${driver.transport_type}`)],
        ['orders.last_position', driver.recorded_at && format.moment(driver.recorded_at, order.time_zone)],
        [
          'resources.runs.name',
          order.run_id && linked('runs', order.run_id, translate('runs.unnamed', { number: order.run_id })),
        ],
      ]}
    />
  );
}

export function DriverTab({ order }: { order: Order }): ReactElement {
  return (
    <Loaded query={useOrderDetail('GET /orders/{id}/driver', order.id)}>
      {(driver) => (
        <PanelGrid>
          <OrderPanel title="fields.user_id">
            {driver ? (
              <DriverFacts order={order} driver={driver} />
            ) : (
              <Explanation text="errors.field.has_no_driver" />
            )}
          </OrderPanel>
        </PanelGrid>
      )}
    </Loaded>
  );
}

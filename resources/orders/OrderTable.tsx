import type { ReactElement } from 'react';
import { ListBase } from 'react-admin';
import { OrderRows } from './OrderRows.tsx';

/** The orders that match `filter`, newest first, for another record's page: `{ customer_id }`, `{ user_id }`. */
export function OrderTable({ filter }: { filter: Record<string, unknown> }): ReactElement {
  return (
    <ListBase
      resource="orders"
      filter={filter}
      sort={{ field: 'deadline_at', order: 'DESC' }}
      perPage={25}
      disableSyncWithLocation
      storeKey={false}
    >
      <OrderRows />
    </ListBase>
  );
}

import type { ResourceProps } from 'react-admin';
import { Route } from 'react-router';
import { OrderList } from './OrderList.tsx';

export const orderPages: Partial<ResourceProps> = {
  list: <OrderList view="live" />,
  children: (
    <>
      <Route path="pre-orders" element={<OrderList view="pre_orders" />} />
      <Route path="historic" element={<OrderList view="historic" />} />
    </>
  ),
};

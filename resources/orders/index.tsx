import type { ResourceProps } from 'react-admin';
import { Route } from 'react-router';
import { OrderList } from './OrderList.tsx';
import { OrderPage } from './page/OrderPage.tsx';

export const orders: ResourceProps = {
  name: 'orders',
  recordRepresentation: 'number',
  list: <OrderList view="live" />,
  create: <OrderList view="live" isCreating />,
  edit: OrderPage,
  children: (
    <>
      <Route path="pre-orders" element={<OrderList view="pre_orders" />} />
      <Route path="historic" element={<OrderList view="historic" />} />
    </>
  ),
};

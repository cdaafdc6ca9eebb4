import { type Order, order } from '../../../domain/entities/order.ts';
import { hiddenOrderFields, readLiveOrders } from '../../modules/orders/orderSource.ts';
import { seesOrder } from '../../modules/records/scope.ts';
import { reading } from '../../work.ts';
import { allow, builder } from '../builder.ts';
import { entityType } from '../entityType.ts';

const OrderType = entityType<Order>('Order', order);

builder.queryField('live_orders', (t) =>
  t.field({
    type: [OrderType],
    description: 'Every order that has not ended, or whose parcels are still with a driver.',
    extensions: allow('orders', 'read'),
    resolve: (_root, _args, { app, viewer }) => readLiveOrders(reading(app, viewer)),
  }),
);

builder.subscriptionField('orders_changed', (t) =>
  t.field({
    type: [OrderType],
    extensions: allow('orders', 'read'),
    subscribe: (_root, _args, { feeds, viewer }) => {
      const blanks = Object.fromEntries(hiddenOrderFields(viewer).map((name) => [name, null]));
      return feeds.orders.watch((orders) =>
        orders.filter((each) => seesOrder(viewer, each)).map((each) => ({ ...each, ...blanks })),
      );
    },
    resolve: (orders: Order[]) => orders,
  }),
);

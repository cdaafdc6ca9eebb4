import { type Order, order } from '../../../domain/entities/order.ts';
import {
  BULKY_ORDER_FIELDS,
  orderAsSeenBy,
  orderSource,
} from '../../modules/lifecycle/orders/orderSource.ts';
import { seesOrder } from '../../modules/platform/records/scope.ts';
import { whenTurnComes } from '../../modules/platform/routes/heavyWork.ts';
import { allow } from '../../modules/platform/routes/route.ts';
import { stoppable } from '../../modules/platform/work/stoppable.ts';
import { reading } from '../../modules/platform/work/work.ts';
import { builder } from '../builder.ts';
import { entityType } from '../entityType.ts';
import { askedFor, longList } from '../longList.ts';

const OrderType = entityType<Order>('Order', order);

builder.queryField('live_orders', (t) =>
  t.field({
    type: [OrderType],
    description:
      'Today’s live orders, with those that are overdue or in hand. REST lists those of later days.',
    extensions: allow('orders', 'read'),
    resolve: (_root, _args, { app, viewer, signal }, info) =>
      whenTurnComes({ app, viewer, signal }, 'report', () =>
        longList<Order>(stoppable(reading(app, viewer), signal), orderSource, { today: true }, info),
      ),
  }),
);

builder.subscriptionField('orders_changed', (t) =>
  t.field({
    type: [OrderType],
    extensions: allow('orders', 'read'),
    subscribe: (_root, _args, { feeds, viewer, drop }, info) => {
      const { names } = askedFor(info);
      const feed = BULKY_ORDER_FIELDS.some((name) => names.has(name)) ? feeds.wholeOrders : feeds.orders;
      const asSeen = orderAsSeenBy(viewer);
      return feed.watch(drop, (orders) => orders.filter((each) => seesOrder(viewer, each)).map(asSeen));
    },
    resolve: (orders: Order[]) => orders,
  }),
);

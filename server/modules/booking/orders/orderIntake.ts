import type { FastifyRequest } from 'fastify';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Order } from '../../../../domain/entities/order.ts';
import { effortOf } from '../../../../domain/orders/input.ts';
import { readOrders } from '../../lifecycle/orders/orderSource.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { orThrow, withAccepted } from '../../platform/refusals/outcomes.ts';
import type { IdempotencyKey } from '../../platform/routes/idempotency.ts';
import { idempotencyKeyOf, onceEach } from '../../platform/routes/idempotency.ts';
import { viewerOf } from '../../platform/routes/route.ts';
import type { App } from '../../platform/work/app.ts';
import { inBatches } from '../../platform/work/inBatches.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';
import { transactOnce } from '../../platform/work/work.ts';
import type { OrderRequest } from './createOrders.ts';
import { createOrders } from './createOrders.ts';

type Asked = OrderRequest & { viewer: Viewer; key?: IdempotencyKey };

/** `part` tells apart the orders of one request. It throws the order's refusal. */
export type TakeIn = (request: FastifyRequest, order: OrderRequest, part?: number) => Promise<Order>;

const LARGEST_BATCH = 100;

async function createAndRead(work: Work, requests: readonly OrderRequest[]): Promise<Outcome<Order>[]> {
  return withAccepted(await createOrders(work, requests), (rows) => readOrders(work, idsOf(rows)));
}

/** All that decides what a caller may do. An API key's "session" ends at the time of its request. */
const laneOf = ({ sessionExpiresAt: _, ...caller }: Viewer): string => JSON.stringify(caller);

/** Orders that one caller sends at the same time, in one request or in many, are stored together. */
export function orderIntake(app: App): TakeIn {
  const create = inBatches<Asked, Outcome<Order>>(
    (asked) =>
      transactOnce(app, asked[0].viewer, (work) =>
        onceEach(work, asked, (fresh) => createAndRead(work, fresh)),
      ),
    LARGEST_BATCH,
    ({ order }) => effortOf(order),
  );
  return async (request, order, part) => {
    const viewer = viewerOf(request);
    const key = idempotencyKeyOf(request, part, order);
    return orThrow(await create(laneOf(viewer), { ...order, viewer, key }));
  };
}

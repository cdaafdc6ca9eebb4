import type { Order } from '../../../../domain/entities/order.ts';
import type { OrderInput } from '../../../../domain/orders/input.ts';
import { remembering } from '../../../db/remembering.ts';
import { startNewOrders } from '../../lifecycle/commands/startOnPolicy.ts';
import { readOrders } from '../../lifecycle/orders/orderSource.ts';
import type { App } from '../../platform/work/app.ts';
import { inBatches } from '../../platform/work/inBatches.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import { transact, type Work } from '../../platform/work/work.ts';
import { placerOfNew } from '../addresses/placeOrders.ts';
import { storeOrders } from './createOrder.ts';
import { draftOrder, type OrderDraft } from './draftOrder.ts';

interface Asked {
  viewer: Viewer;
  company_id?: number | null;
  order: OrderInput;
}

const LARGEST_BATCH = 100;

/** What `createOrder` does for each, with the site, company, settings and pins that they share read once. */
async function createTogether(work: Work, asked: readonly Asked[]): Promise<Order[]> {
  const reading = { ...work, db: remembering(work.db) };
  const drafts: OrderDraft[] = [];
  const locate = placerOfNew(
    reading,
    asked.map(({ order }) => order),
  );
  for (const { company_id, order } of asked)
    drafts.push(await draftOrder(reading, company_id, order, locate));
  const stored = await storeOrders(work, drafts);
  await startNewOrders(work, stored, (index) => (drafts[index] as OrderDraft).settings);
  const ids = stored.map(({ id }) => id);
  const orders = new Map((await readOrders(work, ids)).map((order) => [order.id, order]));
  return ids.map((id) => orders.get(id) as Order);
}

/** Orders that one caller sends at the same time are stored together. */
export function orderIntake(app: App): (asked: Asked) => Promise<Order> {
  const create = inBatches<Asked, Order>(
    (asked) => transact(app, asked[0].viewer, (work) => createTogether(work, asked)),
    LARGEST_BATCH,
  );
  return (asked) => create(JSON.stringify(asked.viewer), asked);
}

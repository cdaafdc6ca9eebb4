import * as z from 'zod';
import type { Stage } from '../../../../../domain/booking/shops.ts';
import { secondsBetween } from '../../../../../domain/time/instants.ts';
import type { ShopRow } from '../../../../db/tables/shops.ts';
import { ServiceFailure } from '../../../platform/outside/callService.ts';
import type { Progress } from './shopApi.ts';
import { ORDER_REFUSED } from './shopApi.ts';
import type { Ask } from './shopifyClient.ts';

const FULFILMENTS = `query Fulfilments($id: ID!) { order(id: $id) { cancelledAt
  fulfillments(first: 10) { id status trackingInfo { number } events(first: 50) { nodes { status happenedAt } } }
  fulfillmentOrders(first: 25) { nodes { id status deliveryMethod { methodType } } } } }`;

const FULFIL = `mutation Fulfil($fulfillment: FulfillmentInput!) {
  fulfillmentCreate(fulfillment: $fulfillment) { fulfillment { id } userErrors { field message } } }`;

const ADD_EVENT = `mutation AddEvent($event: FulfillmentEventInput!) {
  fulfillmentEventCreate(fulfillmentEvent: $event) { userErrors { field message } } }`;

const EVENTS: Partial<Record<Stage, string>> = {
  out: 'OUT_FOR_DELIVERY',
  attempted: 'ATTEMPTED_DELIVERY',
  // Shopify has no word for a part.
  partly: 'ATTEMPTED_DELIVERY',
  delivered: 'DELIVERED',
  cancelled: 'FAILURE',
};

const fulfilment = z.object({
  id: z.string(),
  status: z.string(),
  trackingInfo: z.array(z.object({ number: z.string().nullable() })),
  events: z.object({ nodes: z.array(z.object({ status: z.string(), happenedAt: z.string() })) }),
});
const toFulfil = z.object({
  id: z.string(),
  status: z.string(),
  deliveryMethod: z.object({ methodType: z.string() }).nullable(),
});
const fulfilments = z.object({
  order: z
    .object({
      cancelledAt: z.string().nullable(),
      fulfillments: z.array(fulfilment),
      fulfillmentOrders: z.object({ nodes: z.array(toFulfil) }),
    })
    .nullable(),
});
const made = z.object({ fulfillmentCreate: z.object({ fulfillment: z.object({ id: z.string() }) }) });

const isOursToFulfil = ({ status, deliveryMethod }: z.output<typeof toFulfil>): boolean =>
  ['OPEN', 'IN_PROGRESS'].includes(status) &&
  !['PICK_UP', 'NONE', 'RETAIL'].includes(deliveryMethod?.methodType ?? '');

/** It starts from what Shopify has, so a call whose answer was lost is not made twice. */
export async function writeFulfilment(
  ask: Ask,
  shop: ShopRow,
  id: string,
  { stage, at, number, link, firm }: Progress,
): Promise<void> {
  const { order } = await ask(FULFILMENTS, { id }, fulfilments);
  if (!order) throw new ServiceFailure('The shop has no such order', ORDER_REFUSED);
  if (order.cancelledAt) return;
  const standing = order.fulfillments.filter(({ status }) => status === 'SUCCESS');
  const ours = standing.filter(({ trackingInfo }) => trackingInfo.some((each) => each.number === number));
  const ids = ours.map((each) => each.id);
  // A call takes the goods of one location only.
  for (const open of stage === 'cancelled' ? [] : order.fulfillmentOrders.nodes.filter(isOursToFulfil)) {
    const fulfillment = {
      lineItemsByFulfillmentOrder: [{ fulfillmentOrderId: open.id }],
      trackingInfo: { company: firm, number, url: link },
      notifyCustomer: shop.tells_buyer && ids.length === 0 && stage !== 'delivered',
    };
    ids.push((await ask(FULFIL, { fulfillment }, made)).fulfillmentCreate.fulfillment.id);
  }
  if (ids.length === 0 && stage !== 'cancelled') {
    // The merchant marked it as fulfilled when they packed it. One with a tracking number is another carrier's.
    ids.push(...standing.filter(({ trackingInfo }) => trackingInfo.length === 0).map((each) => each.id));
    if (ids.length === 0) throw new ServiceFailure('The order has nothing open to fulfil', ORDER_REFUSED);
  }

  const status = EVENTS[stage];
  const isTold = (fulfillmentId: string): boolean =>
    standing.some(
      (each) =>
        each.id === fulfillmentId &&
        each.events.nodes.some(
          (event) => event.status === status && Math.abs(secondsBetween(event.happenedAt, at)) < 1,
        ),
    );
  for (const fulfillmentId of ids.filter((each) => status && !isTold(each)))
    await ask(ADD_EVENT, { event: { fulfillmentId, status, happenedAt: at } }, z.object({}));
}

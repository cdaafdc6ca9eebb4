import { z } from 'zod';
import { line, money, optional } from '../../../../domain/entities/fields.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { rateCards } from '../../firm/network/rateCards.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { chargeOrder } from '../../lifecycle/money/changePrices.ts';
import { actOnOrder } from '../../lifecycle/orders/actOnOrder.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { recordRoutes } from '../../platform/records/routes.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId } from '../../platform/routes/route.ts';
import type { Work } from '../../platform/work/work.ts';

const extraInput = z.object({
  note: line(),
  price_for_company: optional(money()),
  price_for_driver: optional(money()),
});

/** A toll or a parking fee: charged to the company, paid to the driver, or both. */
async function addExtra(work: Work, orderId: number, extra: z.output<typeof extraInput>): Promise<OrderRow> {
  if (!extra.price_for_company && !extra.price_for_driver) throw invalid({ price_for_company: 'required' });
  const order = await lockOrder(work, orderId);
  const both = {
    reason: 'extra' as const,
    note: extra.note,
    job_id: mainJob(await jobsOf(work, orderId), 'delivery').id,
  };
  return chargeOrder(work, order, [
    { ...both, kind: 'charge', amount: extra.price_for_company ?? 0 },
    { ...both, kind: 'pay', amount: extra.price_for_driver ?? 0 },
  ]);
}

export function pricingRoutes(api: Api): void {
  recordRoutes(api, rateCards);
  api.post(
    '/orders/:id/extras',
    {
      config: allow('orders', 'edit_prices'),
      schema: { params: byId, body: z.object({ extra: extraInput }), response: { 200: orderReply } },
    },
    (request) => actOnOrder(request, (work) => addExtra(work, request.params.id, request.body.extra)),
  );
}

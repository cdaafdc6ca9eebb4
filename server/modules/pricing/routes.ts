import { z } from 'zod';
import { line, money, optional } from '../../../domain/entities/fields.ts';
import type { OrderRow } from '../../db/tables/orders.ts';
import type { Api } from '../../http/route.ts';
import { allow, byId } from '../../http/route.ts';
import { invalid } from '../../problems.ts';
import type { Work } from '../../work.ts';
import { actOnOrder } from '../orders/actOnOrder.ts';
import { addToPrices } from '../orders/changePrices.ts';
import { jobsOf, mainJob } from '../orders/jobs.ts';
import { lockOrder, saveOrder } from '../orders/orderRows.ts';
import { recordRoutes } from '../records/routes.ts';
import { rateCards } from './rateCards.ts';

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
    reason: 'extra',
    note: extra.note,
    job_id: mainJob(await jobsOf(work, orderId), 'delivery').id,
  };
  await addToPrices(work, order, [
    { ...both, kind: 'charge', amount: extra.price_for_company ?? 0 },
    { ...both, kind: 'pay', amount: extra.price_for_driver ?? 0 },
  ]);
  return saveOrder(work, orderId, {});
}

export function pricingRoutes(api: Api): void {
  recordRoutes(api, rateCards);
  api.post(
    '/orders/:id/extras',
    {
      config: allow('orders', 'edit_prices'),
      schema: { params: byId, body: z.object({ extra: extraInput }) },
    },
    (request) => actOnOrder(request, (work) => addExtra(work, request.params.id, request.body.extra)),
  );
}

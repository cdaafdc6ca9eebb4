import { z } from 'zod';
import { orderReply } from '../../../../domain/entities/order.ts';
import { rateCards } from '../../firm/network/rateCards.ts';
import { addExtra, extraInput } from '../../lifecycle/money/addExtra.ts';
import { actOnOrder } from '../../lifecycle/orders/actOnOrder.ts';
import { recordRoutes } from '../../platform/records/routes.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId } from '../../platform/routes/route.ts';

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

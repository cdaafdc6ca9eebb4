import { z } from 'zod';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { warehouseStockReply } from '../../../../domain/dispatch/planning.ts';
import { replyOf } from '../../../../domain/entities/entity.ts';
import { code, id, note, optional } from '../../../../domain/entities/fields.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import { place } from '../../../../domain/entities/place.ts';
import { oneByOne } from '../../lifecycle/commands/oneByOne.ts';
import { scanIn } from '../../lifecycle/commands/scanIn.ts';
import { sendThrough } from '../../lifecycle/commands/sendThrough.ts';
import { actOnOrder } from '../../lifecycle/orders/actOnOrder.ts';
import { lockScanned } from '../../lifecycle/orders/lockScanned.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import { act, actOnAll, batchIds, batchReply } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import { loadPlanOrders } from '../plans/planOrders.ts';
import { endPreOrders } from './endPreOrders.ts';
import { mergeInput, mergeWarehouses } from './mergeWarehouses.ts';
import { selectionInput } from './planPreOrders.ts';
import { taking, warehousePlanRoutes } from './planRoutes.ts';
import { findWarehouse, isSelected, loadReturned, waitsAt } from './preOrders.ts';

const endingInput = selectionInput.extend({
  order_resolution_id: optional(id()),
  resolution_additional_info: optional(note()),
});

export function warehouseRoutes(api: Api): void {
  warehousePlanRoutes(api);
  for (const name of ['complete', 'cancel'] as const) {
    api.post(`/warehouses/:id/manual_${name}`, taking(endingInput, batchReply), async (request) => {
      const { order_ids, cutoff_time, ...resolution } = request.body;
      const reading = readingFor(request);
      const warehouse = await findWarehouse(reading, request.params.id);
      if (!order_ids && !cutoff_time) throw invalid({ cutoff_time: 'required' });
      const waiting = await loadPlanOrders(reading, isSelected(reading, warehouse, request.body, 'end'));
      const ids = new Set(idsOf(waiting));
      return actOnAll(request, order_ids && !cutoff_time ? order_ids : [...ids], (work, some) =>
        endPreOrders(work, some, ids, name, resolution),
      );
    });
  }
  api.get(
    '/warehouses/:id/pre_orders',
    { config: allow('pre_orders', 'plan'), schema: { params: byId, response: { 200: warehouseStockReply } } },
    async (request) => {
      const reading = readingFor(request);
      const warehouse = await findWarehouse(reading, request.params.id);
      const { cutoff_time, city_id, time_zone, plan_for_rota } = warehouse;
      const { num_of_runs, max_tour_size, vehicle_capacity, vehicle_max_distance } = warehouse;
      return {
        ...{ cutoff_time, city_id, time_zone },
        limits: { plan_for_rota, num_of_runs, max_tour_size, vehicle_capacity, vehicle_max_distance },
        orders: await loadPlanOrders(reading, waitsAt(warehouse.id)),
        returned: await loadReturned(reading, warehouse),
      };
    },
  );
  api.post('/warehouses/:id/scan', taking(z.object({ barcode: code() }), orderReply), (request) =>
    actOnOrder(request, async (work) =>
      scanIn(
        work,
        await findWarehouse(work, request.params.id),
        await lockScanned(work, request.body.barcode),
      ),
    ),
  );
  api.post(
    '/warehouses/:id/send_through',
    taking(z.object({ order_ids: batchIds }), batchReply),
    async (request) => {
      const warehouse = await findWarehouse(readingFor(request), request.params.id);
      return actOnAll(request, request.body.order_ids, (work, ids) =>
        oneByOne(work, ids, (each, orderId) => sendThrough(each, warehouse, orderId)),
      );
    },
  );
  api.post(
    '/warehouses/merge',
    { config: allow('warehouses', 'edit'), schema: { body: mergeInput, response: { 200: replyOf(place) } } },
    (request) => act(request, (work) => mergeWarehouses(work, request.body)),
  );
}

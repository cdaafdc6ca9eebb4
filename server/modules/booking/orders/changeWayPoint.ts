import { z } from 'zod';
import { ref } from '../../../../domain/entities/fields.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { editOrder, lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';

export const wayPointInput = z.object({ way_point_id: ref('way_points').nullable() });

export async function changeWayPoint(
  work: Work,
  id: number,
  { way_point_id }: z.output<typeof wayPointInput>,
): Promise<OrderRow> {
  const order = await lockOrder(work, id);
  if (hasEnded(order.status)) throw conflict('order_ended');
  if (way_point_id === order.way_point_id) return order;
  await checkReferences(work, { way_point_id: ref('way_points') }, { way_point_id });
  const wayPoint = await work.db
    .selectFrom('way_points')
    .selectAll()
    .where('id', '=', way_point_id)
    .executeTakeFirst();
  if (wayPoint && wayPoint.city_id !== order.city_id) throw invalid({ way_point_id: 'in_another_city' });
  await logEvent(work, id, { event_type: 'way_point_changed', details: { way_point_name: wayPoint?.name } });
  return editOrder(work, id, { way_point_id });
}

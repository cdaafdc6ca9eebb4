import type { AssignPolicy } from '../../../domain/orders/input.ts';
import { type Api, allow, byId } from '../../http/route.ts';
import { actOnOrder } from '../orders/actOnOrder.ts';
import { lockOrder } from '../orders/orderRows.ts';
import { resetOrder } from './resetOrder.ts';

const RESETS: Record<string, AssignPolicy> = {
  force_manual: 'manual',
  force_auto: 'auto',
  force_queued: 'queued',
  dispatch: 'auto',
};

export function dispatchRoutes(api: Api): void {
  for (const [path, policy] of Object.entries(RESETS)) {
    api.put(
      `/orders/:id/${path}`,
      { config: allow('orders', 'dispatch'), schema: { params: byId } },
      (request) =>
        actOnOrder(request, async (work) =>
          resetOrder(work, await lockOrder(work, request.params.id), policy),
        ),
    );
  }
}

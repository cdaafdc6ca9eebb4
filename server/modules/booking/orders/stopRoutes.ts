import { z } from 'zod';
import { flag, id, optional } from '../../../../domain/entities/fields.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import { orderInput, uncheckedOrder } from '../../../../domain/orders/input.ts';
import { loadOntoRun } from '../../dispatch/runs/loadOntoRun.ts';
import { actOnOrder } from '../../lifecycle/orders/actOnOrder.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { lockOpenRun } from '../../lifecycle/runs/lockRun.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow } from '../../platform/routes/route.ts';
import type { Work } from '../../platform/work/work.ts';
import { draftAtAnyHour } from './draftOrder.ts';
import { storeDraft } from './storeDrafts.ts';

const stopInput = z.object({
  run_id: id(),
  company_id: optional(id()),
  /** An order's id, `{id}`, or the fields of a new order, whose site is the run's unless it names another. */
  order: z.union([id(), uncheckedOrder]),
  force: optional(flag()),
});

async function createStop(
  work: Work,
  { run_id, company_id, order, force }: z.output<typeof stopInput>,
): Promise<{ id: number }> {
  const known = typeof order === 'number' ? order : parse(z.object({ id: optional(id()) }), order).id;
  if (known) return loadOntoRun(work, run_id, await lockOrder(work, known), force);
  const { place_id } = await lockOpenRun(work, run_id);
  const draft = await draftAtAnyHour(work, company_id, parse(orderInput, { place_id, ...(order as object) }));
  if (!draft.input.location) throw invalid({ location: 'required' });
  return loadOntoRun(work, run_id, await storeDraft(work, draft), force);
}

export function stopRoutes(api: Api): void {
  const config = allow('runs', 'edit');
  api.post(
    '/stops',
    { config, schema: { body: stopInput, response: { 201: orderReply } } },
    (request, reply) => {
      reply.code(201);
      return actOnOrder(request, (work) => createStop(work, request.body));
    },
  );
}

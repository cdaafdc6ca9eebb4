import * as z from 'zod';
import type { User } from '../../../../domain/entities/user.ts';
import { user } from '../../../../domain/entities/user.ts';
import { payPlanInput } from '../../../../domain/money/payPlanInput.ts';
import { payPlanReply } from '../../../../domain/money/payPlans.ts';
import { payPlansOf } from '../../lifecycle/money/payPlans.ts';
import { paidUsers, startPayPlan } from '../../lifecycle/money/startPayPlan.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { recordRoutes } from '../../platform/records/routes.ts';
import { act } from '../../platform/routes/act.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, readingFor } from '../../platform/routes/route.ts';

/** A user's own record is served here too, as a change to it can change what their work is paid. */
export function payPlanRoutes(api: Api): void {
  recordRoutes(api, paidUsers);
  api.get(
    '/users/:id/pay_plans',
    { config: allow('users', 'read'), schema: { params: byId, response: { 200: z.array(payPlanReply) } } },
    async (request) => {
      const reading = readingFor(request);
      const { id } = await readRecord<User>(reading, tableSource(user), request.params.id);
      return (await payPlansOf(reading, [id]))(id);
    },
  );
  const body = z.object({ pay_plan: payPlanInput });
  api.post(
    '/users/:id/pay_plans',
    { config: allow('users', 'edit'), schema: { params: byId, body, response: { 201: payPlanReply } } },
    (request, reply) => {
      reply.code(201);
      return act(request, (work) => startPayPlan(work, request.params.id, request.body.pay_plan));
    },
  );
}

import { z } from 'zod';
import { visitInput } from '../../../../domain/orders/input.ts';
import { jobReply } from '../../../../domain/orders/parts.ts';
import { updateJob } from '../../booking/orders/updateJob.ts';
import { act } from '../../platform/routes/act.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, viewerOf } from '../../platform/routes/route.ts';
import { changeProofRules, proofRulesInput } from './changeRules.ts';

/** One request may correct a visit and set the proofs that it asks for. */
export function jobRoute(api: Api): void {
  api.put(
    '/jobs/:id',
    {
      config: allow('orders', 'edit'),
      schema: {
        params: byId,
        body: z.object({ job: visitInput.extend({ proof_rules: proofRulesInput }).partial() }),
        response: { 200: jobReply },
      },
    },
    (request) =>
      act(request, async (work) => {
        const { proof_rules, ...fields } = request.body.job;
        const ruled =
          proof_rules && (await changeProofRules(work, viewerOf(request), request.params.id, proof_rules));
        return ruled && Object.keys(fields).length === 0 ? ruled : updateJob(work, request.params.id, fields);
      }),
  );
}

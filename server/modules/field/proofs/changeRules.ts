import * as z from 'zod';
import { choice } from '../../../../domain/entities/fields.ts';
import { PROOF_KINDS, PROOF_RULES } from '../../../../domain/field/proofs.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { annotateJob } from '../../lifecycle/goods/writeJobs.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { demand, type Viewer } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockJob } from './giveProof.ts';

export const proofRulesInput = z.partialRecord(z.enum(PROOF_KINDS), choice(PROOF_RULES));

/** Sets one visit's own rules, in place of any that it had. What is left out follows the settings. */
export async function changeProofRules(
  work: Work,
  viewer: Viewer,
  jobId: number,
  proof_rules: Job['proof_rules'],
): Promise<Job> {
  demand(viewer, 'orders', 'dispatch');
  const [order, job] = await lockJob(work, viewer, jobId);
  if (job.status !== 'pending') throw conflict('job_closed');
  await logEvent(work, order.id, {
    event_type: 'constraints_changed',
    job_id: jobId,
    details: { proof_rules },
  });
  return annotateJob(work, jobId, { proof_rules });
}

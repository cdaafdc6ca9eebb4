import * as z from 'zod';
import { CANCEL_ACTIONS, type CancelAction } from '../../../../domain/dispatch/runs.ts';
import { choice, line, note, optional } from '../../../../domain/entities/fields.ts';
import { type Run, run as runEntity } from '../../../../domain/entities/run.ts';
import { canMove, hasEnded } from '../../../../domain/orders/lifecycle.ts';
import { nextVersion } from '../../../db/expressions.ts';
import { withdrawInvitations } from '../../lifecycle/drivers/invitations.ts';
import { jobsOf, pendingJobs } from '../../lifecycle/goods/jobs.ts';
import { moveOrder } from '../../lifecycle/moves/moveOrder.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { giveJobsTo } from '../../lifecycle/runs/giveJobsTo.ts';
import { settleRunsOf } from '../../lifecycle/runs/settleRun.ts';
import { stopsOfRun } from '../../lifecycle/runs/stops.ts';
import { lockRecord, readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';

export const cancellationInput = z.object({
  reason: optional(line()),
  cancel_action: optional(choice(CANCEL_ACTIONS)),
  additional_info: optional(note()),
});

const STATUS_AFTER = {
  leave_open: 'open',
  mark_complete: 'delivery_done',
  cancel: 'order_cancelled',
} as const;

async function releaseOrder(work: Work, orderId: number, action: CancelAction, runId: number): Promise<void> {
  const order = await lockOrder(work, orderId);
  const to = STATUS_AFTER[action];
  if (order.run_id === runId && !hasEnded(order.status)) {
    await moveOrder(work, order, to, { forced: !canMove(order, to), details: { cancelled_run_id: runId } });
  }

  const [leg] = pendingJobs(await jobsOf(work, orderId), 'return');
  if (!leg?.user_id) return;
  await giveJobsTo(work, order, [leg], leg.user_id);
  await settleRunsOf(work, orderId);
}

/** Goods already on board still go back to their site, on a run of their own. */
export async function cancelRun(
  work: Work,
  id: number,
  input: z.output<typeof cancellationInput>,
): Promise<Run> {
  const run = await lockRecord<Run>(work, runEntity, id);
  if (run.ended_at) throw conflict('run_ended');

  const cancelled = {
    status: 'cancelled',
    cancel_reason: input.reason,
    cancel_info: input.additional_info,
  } as const;
  await work.db
    .updateTable('runs')
    .set({ ...cancelled, ended_at: work.now, version: nextVersion })
    .where('id', '=', id)
    .execute();
  await withdrawInvitations(work, { run_id: id });
  work.announce('runs', id);

  const open = (await stopsOfRun(work, id)).filter((stop) => !stop.done_at);
  for (const orderId of new Set(open.map((stop) => stop.order_id))) {
    await releaseOrder(work, orderId, input.cancel_action ?? 'leave_open', id);
  }
  return readRecord<Run>(work, tableSource(runEntity), id);
}

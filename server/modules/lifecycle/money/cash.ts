import * as z from 'zod';
import { sum } from '../../../../domain/collections/lists.ts';
import { id, line, money, optional } from '../../../../domain/entities/fields.ts';
import { withCash } from '../../../../domain/money/ledger/cash.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent } from '../events/events.ts';
import { jobsOf, mainJob } from '../goods/jobs.ts';
import { editOrder, lockOrder } from '../orders/orderRows.ts';
import { noteFacts } from './noteFacts.ts';

/** Cash that `holder` says they took. It is booked with the step that ends the visit, or now if they have taken that. */
export function noteCash(work: Work, job: Job, holder: number | null, amount: number): Promise<void> {
  const isMade = job.kind === 'return' || (job.status === 'done' && job.user_id === holder);
  return noteFacts(
    work,
    job.order_id,
    job.kind === 'delivery' ? 'delivered' : 'collected',
    (facts, { time_zone }) => {
      const isBooked = facts.cash.some(
        ({ job_id, day, is_for_part }) => job_id === job.id && day !== null && !is_for_part,
      );
      if (isMade && isBooked && work.actor?.role !== 'driver') throw conflict('cash_booked');
      const day = isMade ? localDay(job.done_at ?? work.now, time_zone) : null;
      return withCash(facts, { job_id: job.id, visit: job.kind, driver_id: holder, amount, day });
    },
  );
}

export const cashCorrectionInput = z.object({
  /** All that was taken at the visit. */
  amount: money(),
  reason: line(),
  /** The drop-off, unless it names another. */
  job_id: optional(id()),
});

/** The cash stays with the driver and the day that it was booked to. */
export async function correctCash(
  work: Work,
  orderId: number,
  input: z.output<typeof cashCorrectionInput>,
): Promise<OrderRow> {
  const { amount, reason, job_id } = input;
  await lockOrder(work, orderId);
  const jobs = await jobsOf(work, orderId);
  const job = job_id ? jobs.find((each) => each.id === job_id) : mainJob(jobs, 'delivery');
  if (!job) throw invalid({ job_id: 'no_such_record' });
  await noteFacts(work, orderId, 'cash_corrected', async (facts, { time_zone }) => {
    const all = facts.cash.filter((cash) => cash.job_id === job.id && cash.day !== null);
    const latest = all.filter(({ is_for_part }) => !is_for_part);
    const booked = job.done_at || latest.length > 0 ? latest : all;
    const made = job.done_at && {
      job_id: job.id,
      visit: job.kind,
      driver_id: job.user_id,
      day: localDay(job.done_at, time_zone),
    };
    const purse = booked.at(-1) ?? made;
    if (!purse) throw conflict('cash_before_visit');
    const before = sum(booked.map((cash) => cash.amount));
    if (before === amount) return facts;
    await logEvent(work, orderId, {
      event_type: 'cash_corrected',
      job_id: job.id,
      details: { cash: { before, after: amount }, text: reason },
    });
    const others = { ...facts, cash: facts.cash.filter((cash) => !booked.includes(cash)) };
    return withCash(others, { ...purse, amount, is_corrected: true });
  });
  return editOrder(work, orderId, {});
}

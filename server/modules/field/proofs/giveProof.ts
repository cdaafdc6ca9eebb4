import * as z from 'zod';
import * as field from '../../../../domain/entities/fields.ts';
import type { JobConstraints, Proof } from '../../../../domain/field/proofReplies.ts';
import { isSameBarcode, PROOF_KINDS } from '../../../../domain/field/proofs.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { Upload } from '../../../db/files/uploads.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { phoneTime } from '../../dispatch/drivers/recordPositions.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { noteCash } from '../../lifecycle/money/cash.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { conflict, invalid, notFound } from '../../platform/refusals/refusal.ts';
import type { KeepUpload } from '../../platform/uploads/saveUpload.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import { asSystem, type Work } from '../../platform/work/work.ts';
import { hasHeld } from '../driverApp/keepReport.ts';
import { noteMissedCash } from '../driverApp/missedEdits.ts';
import { constraintsOf, pinOf, proofsOf } from './constraints.ts';

const { optional } = field;

/** The fields of a form, so each is text. `barcodes` has one on each line. */
export const proofInput = z.object({
  job_id: field.id(),
  kind: field.choice(PROOF_KINDS),
  text: optional(field.note()),
  amount: optional(z.string().max(20).regex(/^\d+$/, 'whole_number').transform(Number).pipe(field.money())),
  barcodes: optional(
    z
      .string()
      .max(100_000)
      .transform((lines) =>
        lines
          .split('\n')
          .map((line) => line.trim())
          .filter(Boolean),
      ),
  ),
  client_id: optional(field.code()),
  occurred_at: optional(field.instant()),
  sent_at: optional(field.instant()),
  /** It waited for a signal, so it is taken even if the office has since stopped asking for it. */
  offline: optional(z.enum(['true', 'false']).transform((word) => word === 'true')),
});

export type ProofInput = z.output<typeof proofInput> & { picture?: { type: string; keep: KeepUpload } };

export const isPicture = (kind: Proof['kind']): boolean => kind === 'picture' || kind === 'signature';

type Answer = Partial<Pick<Proof, 'text' | 'amount' | 'barcodes' | 'content_type'> & Upload>;

function given<T>(value: T | null | undefined, name: string): T {
  if (value === null || value === undefined) throw invalid({ [name]: 'required' });
  return value;
}

/** A phone with no signal may have scanned parcels that were split off meanwhile. The rest of its scan still counts. */
async function ownBarcodes(
  { db }: Work,
  order: OrderRow,
  scanned: string[],
  isOffline: boolean,
): Promise<string[]> {
  const parcels = await db.selectFrom('parcels').select('barcode').where('order_id', '=', order.id).execute();
  const isOwn = (code: string): boolean => parcels.some(({ barcode }) => isSameBarcode(barcode, code));
  const [own, stray] = [scanned.filter(isOwn), scanned.find((code) => !isOwn(code))];
  if (stray && !(isOffline && own.length > 0))
    throw invalid({ barcodes: ['other_parcel', { barcode: stray.slice(0, 64) }] });
  return own;
}

async function isSiteCode({ db }: Work, job: Job, text: string): Promise<boolean> {
  const site = await db
    .selectFrom('places')
    .select('qr_token')
    .where('id', '=', job.place_id ?? 0)
    .executeTakeFirst();
  return site !== undefined && text === `waybill:site:${site.qr_token}`;
}

/** What is kept of an answer. A PIN or a site's code is checked and not kept: that the proof is there says it was right. */
async function answerOf(
  work: Work,
  order: OrderRow,
  job: Job,
  { kind, text, amount, barcodes, picture, offline }: ProofInput,
): Promise<Answer> {
  switch (kind) {
    case 'picture':
    case 'signature': {
      const { type, keep } = given(picture, 'file');
      return { ...(await keep(work)), content_type: type };
    }
    case 'text':
      return { text: given(text, 'text') };
    case 'collect_money':
      return { amount: given(amount, 'amount') };
    case 'barcode':
      return { barcodes: await ownBarcodes(work, order, given(barcodes, 'barcodes'), offline === true) };
    case 'pin':
      if (given(text, 'text') !== pinOf(order)) throw invalid({ text: 'wrong_pin' });
      return {};
    case 'site_code':
      if (!(await isSiteCode(work, job, given(text, 'text')))) throw invalid({ text: 'wrong_site' });
      return {};
  }
}

/** A driver who once had the order may still send what they recorded, as it may have waited for a signal. */
export async function lockJob(work: Work, viewer: Viewer, jobId: number): Promise<[OrderRow, Job]> {
  const stored = work.db.selectFrom('jobs').selectAll().where('id', '=', jobId);
  const found = await stored.executeTakeFirst();
  if (!found) throw notFound();
  const isDriver = viewer.role === 'driver';
  const order = await lockOrder(isDriver ? asSystem(work) : work, found.order_id);
  if (isDriver && order.user_id !== viewer.id && !(await hasHeld(work, order.id, viewer.id)))
    throw notFound();
  return [order, await stored.executeTakeFirstOrThrow()];
}

/** Gives or replaces one proof. Once the job is done a proof can still be added, and no longer replaced. */
export async function giveProof(work: Work, viewer: Viewer, input: ProofInput): Promise<Proof> {
  const [order, job] = await lockJob(work, viewer, input.job_id);
  const { kind, client_id } = input;
  const heard = await work.db
    .selectFrom('proofs')
    .select('id')
    .where((row) => row.and({ job_id: job.id, client_id: client_id ?? '' }))
    .executeTakeFirst();
  const [{ rules, proofs }] = (await constraintsOf(work, [order], [job])) as [JobConstraints];
  if (heard) return proofs.find(({ id }) => id === heard.id) as Proof;
  if (rules[kind] === 'disabled' && !input.offline) throw invalid({ kind: 'proof_disabled' });

  const answer = await answerOf(work, order, job, input);
  const key = {
    job_id: job.id,
    kind,
    user_id: viewer.id,
    attempt: job.status === 'done' ? job.attempts - 1 : job.attempts,
  };
  const before = proofs.find(
    (proof) => proof.kind === kind && proof.user_id === viewer.id && proof.attempt === key.attempt,
  );
  if (before && job.status === 'done') throw conflict('job_closed');
  const times = {
    occurred_at: phoneTime(work, input.occurred_at, 'occurred_at', input.sent_at),
    received_at: work.now,
  };
  const { id } = await work.db
    .insertInto('proofs')
    .values({ ...key, ...answer, ...times, order_id: order.id, client_id })
    .onConflict((clash) =>
      clash.columns(['job_id', 'attempt', 'kind', 'user_id']).doUpdateSet({ ...answer, ...times, client_id }),
    )
    .returning('id')
    .executeTakeFirstOrThrow();

  const holder = viewer.role === 'driver' ? viewer.id : job.user_id;
  if (typeof answer.amount === 'number') await noteCash(work, job, holder, answer.amount);
  if (answer.amount && input.offline && job.kind === 'delivery')
    await noteMissedCash(work, order, viewer.id, answer.amount);
  await logEvent(work, order.id, {
    event_type: 'proof_given',
    job_id: job.id,
    occurred_at: times.occurred_at,
    details: { proof: kind },
  });
  return (await proofsOf(work, [order.id])).find((proof) => proof.id === id) as Proof;
}

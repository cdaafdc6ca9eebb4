import { createHmac } from 'node:crypto';
import { chunksOf, idsOf } from '../../../../domain/collections/lists.ts';
import type { JobConstraints, OwedProof, Proof } from '../../../../domain/field/proofReplies.ts';
import { missingProofs, type ProofRules } from '../../../../domain/field/proofs.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { parcelsToDeliver } from '../../lifecycle/goods/custody.ts';
import { ROWS_A_PIECE } from '../../platform/records/inPieces.ts';
import { inScope } from '../../platform/records/scope.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { settingsForAll } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';

type Owner = Pick<OrderRow, 'id' | 'city_id' | 'company_id' | 'place_id' | 'cash_due' | 'pickup_cash_due'>;

const NONE: ProofRules = {
  barcode: 'disabled',
  picture: 'disabled',
  signature: 'disabled',
  text: 'disabled',
  collect_money: 'disabled',
  pin: 'disabled',
  site_code: 'disabled',
};

const pickupRules = (settings: Settings): Partial<ProofRules> => ({
  barcode: settings.proof_pickup_barcode,
  picture: settings.proof_pickup_picture,
  signature: settings.proof_pickup_signature,
  text: settings.proof_pickup_text,
  collect_money: settings.proof_pickup_collect_money,
});

const deliveryRules = (settings: Settings, { cash_due }: Owner): Partial<ProofRules> => ({
  barcode: settings.proof_delivery_barcode,
  picture: settings.proof_delivery_picture,
  signature: settings.proof_delivery_signature,
  text: settings.proof_delivery_text,
  collect_money: cash_due > 0 ? settings.proof_delivery_collect_money : 'disabled',
  pin: settings.proof_delivery_pin,
});

/** The settings' rules hold for the order's own pickup and drop-off. A leg added on the way may only scan. A job's own rules win. */
function rulesOf(job: Job, order: Owner, settings: Settings, hasSiteCode: boolean): ProofRules {
  const asked = job.kind === 'pickup' ? pickupRules(settings) : deliveryRules(settings, order);
  const site_code = hasSiteCode && job.kind === 'pickup' ? 'optional' : 'disabled';
  return { ...NONE, ...(job.main ? asked : { barcode: 'optional' }), site_code, ...job.proof_rules };
}

/** Goods that went back are collected again, and the sender does not pay twice. */
const owesFare = ({ pickup_cash_due }: Owner, job: Job, proofs: readonly Proof[]): boolean =>
  job.main && job.kind === 'pickup' && pickup_cash_due > 0 && !proofs.some(({ amount }) => amount);

/** Without their files. */
export function proofsOf({ db }: Reading, orderIds: readonly number[]): Promise<Proof[]> {
  return db
    .selectFrom('proofs')
    .select([
      'id',
      'order_id',
      'job_id',
      'attempt',
      'kind',
      'text',
      'amount',
      'barcodes',
      'content_type',
      'user_id',
      'occurred_at',
      'received_at',
    ])
    .where(isAnyOf('order_id', orderIds))
    .orderBy('id')
    .execute();
}

/** One entry for each of `jobs`, which are those of `orders`, with the proofs of all its attempts. */
export async function constraintsOf(
  reading: Reading,
  orders: readonly Owner[],
  jobs: readonly Job[],
): Promise<JobConstraints[]> {
  if (jobs.length === 0) return [];
  const settingsOf = await settingsForAll(reading, orders);
  const proofs = await proofsOf(reading, idsOf(orders));
  const sites = reading.db.selectFrom('places').select('id').where('qr_codes', '=', true);
  const coded = await sites
    .where(
      isAnyOf(
        'id',
        jobs.map((job) => job.place_id),
      ),
    )
    .execute();
  return jobs.map((job) => {
    const order = orders.find(({ id }) => id === job.order_id) as Owner;
    const own = proofs.filter((proof) => proof.job_id === job.id);
    return {
      job_id: job.id,
      rules: {
        ...rulesOf(
          job,
          order,
          settingsOf(order),
          coded.some(({ id }) => id === job.place_id),
        ),
        ...(owesFare(order, job, own) && { collect_money: 'mandatory' as const }),
      },
      proofs: own,
    };
  });
}

/** Refuses to let a driver finish a job that lacks a mandatory proof of their own. `leftOut` are the parcels that a partial delivery keeps back. */
export async function demandProofs(
  reading: Reading,
  order: OrderRow,
  job: Job,
  leftOut: readonly number[],
): Promise<void> {
  const [{ rules, proofs }] = (await constraintsOf(reading, [order], [job])) as [JobConstraints];
  if (!Object.values(rules).includes('mandatory')) return;
  const parcels = await parcelsToDeliver(reading, order.id);
  const barcodes = parcels.filter(({ id }) => !leftOut.includes(id)).map(({ barcode }) => barcode);
  const missing = missingProofs(
    rules,
    proofs.filter(({ attempt, user_id }) => attempt === job.attempts && user_id === order.user_id),
    barcodes,
  );
  if (missing.length > 0)
    throw new Refusal(
      422,
      'proof_required',
      {},
      Object.fromEntries(missing.map((kind) => [kind, `proof_${kind}`])),
    );
}

async function owedAmong(reading: Reading, orderIds: readonly number[]): Promise<OwedProof[]> {
  const orders = await reading.db
    .selectFrom('orders')
    .selectAll()
    .where(isAnyOf('id', orderIds))
    .where(inScope(reading.actor, 'orders'))
    .execute();
  const pending = reading.db.selectFrom('jobs').selectAll().where('status', '=', 'pending');
  const jobs = await pending.where(isAnyOf('order_id', idsOf(orders))).execute();
  const constraints = await constraintsOf(reading, orders, jobs);
  return jobs.flatMap((job, index) => {
    const { rules, proofs } = constraints[index] as JobConstraints;
    const isOwed =
      missingProofs(
        rules,
        proofs.filter(({ attempt }) => attempt === job.attempts),
        [],
      ).length > 0;
    return isOwed ? [{ order_id: job.order_id, visit: job.kind }] : [];
  });
}

export async function owedProofs(reading: Reading, orderIds: readonly number[]): Promise<OwedProof[]> {
  const owed: OwedProof[] = [];
  for (const some of chunksOf([...new Set(orderIds)], ROWS_A_PIECE))
    owed.push(...(await owedAmong(reading, some)));
  return owed;
}

/** It follows from the tracking key, so only the customer's link shows it, and no driver's reply holds it. */
export function pinOf({ tracking_key }: Pick<OrderRow, 'tracking_key'>): string {
  return String(createHmac('sha256', tracking_key).update('pin').digest().readUInt32BE() % 10_000).padStart(
    4,
    '0',
  );
}

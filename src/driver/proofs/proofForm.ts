import { idsOf } from '../../../domain/collections/lists.ts';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import type { JobConstraints } from '../../../domain/field/proofReplies.ts';
import {
  isSameBarcode,
  missingProofs,
  PROOF_KINDS,
  PROOF_RULES,
  type ProofKind,
  type ProofRule,
  type ProofRules,
} from '../../../domain/field/proofs.ts';
import type { Parcel } from '../../../domain/orders/parts.ts';
import type { OrderStop, Visit } from '../route/visits.ts';
import { parcelsOf } from '../route/visits.ts';
import type { DriverReport, ProofAnswer } from '../state/outbox.ts';

export interface SheetProps {
  day: DriverDay;
  visit: Visit;
  onClose: () => void;
  /** In place of `onClose`, once the driver has recorded something. */
  onDone: () => void;
}

/** What the driver has entered at one visit. */
export interface ProofForm {
  scanned: string[];
  /** The parcels that stay where they are: at the site, or in the van. */
  stayingIds: number[];
  picture?: Blob;
  signature?: Blob;
  text?: string;
  /** These two are by order. */
  pins: Record<number, string>;
  amounts: Record<number, number | undefined>;
}

export const PIN_LENGTH = 4;

export const EMPTY_FORM: ProofForm = { scanned: [], stayingIds: [], pins: {}, amounts: {} };

const constraintsOf = ({ order, job }: OrderStop): JobConstraints | undefined =>
  order.constraints.find(({ job_id }) => job_id === job.id);

/** Of a visit's orders, the strictest rule for each proof. */
export function rulesOf({ orderStops }: Pick<Visit, 'orderStops'>): ProofRules {
  const strictest = (kind: ProofKind): ProofRule =>
    PROOF_RULES.findLast((rule) =>
      orderStops.some((orderStop) => constraintsOf(orderStop)?.rules[kind] === rule),
    ) ?? 'disabled';
  return Object.fromEntries(PROOF_KINDS.map((kind) => [kind, strictest(kind)])) as ProofRules;
}

export const asksFor = (orderStop: OrderStop, kind: ProofKind): boolean =>
  (constraintsOf(orderStop)?.rules[kind] ?? 'disabled') !== 'disabled';

/** What the sender pays at this pickup. */
export const fareAt = (orderStop: OrderStop): number =>
  orderStop.job.kind === 'pickup' && constraintsOf(orderStop)?.rules.collect_money === 'mandatory'
    ? (orderStop.order.pickup_cash_due ?? 0)
    : 0;

/** Nothing must be asked or given, so one tap delivers it. */
export const isPlainDrop = (visit: Visit): boolean =>
  !Object.values(rulesOf(visit)).includes('mandatory') &&
  visit.orderStops.every((each) => each.order.cash_due === 0 && !asksFor(each, 'pin'));

/** The visit's orders of which some parcel changes hands. */
export const goingAhead = ({ orderStops }: Visit, { stayingIds }: ProofForm): OrderStop[] =>
  orderStops.filter((each) => parcelsOf({ orderStops: [each] }).some(({ id }) => !stayingIds.includes(id)));

export const stayingOf = ({ order }: OrderStop, { stayingIds }: ProofForm): number[] =>
  idsOf(order.parcels).filter((id) => stayingIds.includes(id));

export const isScanned = ({ scanned }: ProofForm, parcel: Parcel): boolean =>
  scanned.some((code) => isSameBarcode(code, parcel.barcode));

/** One picture or signature serves every order of the visit. A pickup's money is counted once, on the first that takes it. */
function answersFor(orderStop: OrderStop, form: ProofForm): ProofAnswer[] {
  const { id, parcels } = orderStop.order;
  const barcodes = parcels.filter((parcel) => isScanned(form, parcel)).map(({ barcode }) => barcode);
  const hasAmount = Object.values(form.amounts).some((each) => each !== undefined);
  const answers: (ProofAnswer | false | undefined | '')[] = [
    form.pins[id]?.length === PIN_LENGTH && { kind: 'pin', text: form.pins[id] },
    barcodes.length > 0 && { kind: 'barcode', barcodes },
    hasAmount && { kind: 'collect_money', amount: form.amounts[id] ?? 0 },
    form.text?.trim() && { kind: 'text', text: form.text },
    form.signature && { kind: 'signature', file: form.signature },
    form.picture && { kind: 'picture', file: form.picture },
  ];
  return answers.filter((answer): answer is ProofAnswer =>
    Boolean(answer && asksFor(orderStop, answer.kind)),
  );
}

export const proofReports = (
  orderStops: readonly OrderStop[],
  form: ProofForm,
): Extract<DriverReport, { type: 'proof' }>[] =>
  orderStops.flatMap((orderStop) =>
    answersFor(orderStop, form).map(
      (proof) => ({ type: 'proof', order_id: orderStop.order.id, job_id: orderStop.job.id, proof }) as const,
    ),
  );

/** The same check as the server's, so that a driver is stopped at the door and not an hour later. */
export function stillMissing(visit: Visit, form: ProofForm): ProofKind[] {
  const missing = goingAhead(visit, form).flatMap((orderStop) => {
    const constraints = constraintsOf(orderStop);
    if (!constraints) return [];
    const before = constraints.proofs.filter(({ attempt }) => attempt === orderStop.job.attempts);
    const entered = answersFor(orderStop, form).map(({ kind, barcodes = null }) => ({ kind, barcodes }));
    const handed = parcelsOf({ orderStops: [orderStop] }).filter(({ id }) => !form.stayingIds.includes(id));
    return missingProofs(
      constraints.rules,
      [...before, ...entered],
      handed.map(({ barcode }) => barcode),
    );
  });
  return [...new Set(missing)];
}

const LARGEST_AMOUNT = 1_000_000_000;

export const hasBadAmount = ({ amounts }: ProofForm): boolean =>
  Object.values(amounts).some((amount) => amount !== undefined && !(amount >= 0 && amount <= LARGEST_AMOUNT));

export const isComplete = (visit: Visit, form: ProofForm): boolean =>
  !hasBadAmount(form) && stillMissing(visit, form).length === 0;

/** Once scanning has begun, the parcels that it has passed over. */
export const unscannedOf = (visit: Visit, form: ProofForm): Parcel[] =>
  form.scanned.length === 0
    ? []
    : parcelsOf(visit).filter((parcel) => !isScanned(form, parcel) && !form.stayingIds.includes(parcel.id));

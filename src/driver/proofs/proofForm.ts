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
import type { DriverReport, ProofAnswer } from '../state/outbox.ts';

export interface SheetProps {
  day: DriverDay;
  visit: Visit;
  onClose: () => void;
}

/** What the driver has entered at one visit. */
export interface ProofForm {
  scanned: string[];
  undeliveredIds: number[];
  picture?: Blob;
  signature?: Blob;
  text?: string;
  pin?: string;
  amount?: number;
}

const constraintsOf = ({ order, job }: OrderStop): JobConstraints | undefined =>
  order.constraints.find(({ job_id }) => job_id === job.id);

/** Of a visit's orders, the strictest rule for each proof. */
export function rulesOf({ orderStops }: Visit): ProofRules {
  const strictest = (kind: ProofKind): ProofRule =>
    PROOF_RULES.findLast((rule) =>
      orderStops.some((orderStop) => constraintsOf(orderStop)?.rules[kind] === rule),
    ) ?? 'disabled';
  return Object.fromEntries(PROOF_KINDS.map((kind) => [kind, strictest(kind)])) as ProofRules;
}

export const parcelsOf = ({ orderStops }: Visit): Parcel[] =>
  orderStops.flatMap(({ order }) => order.parcels.filter(({ holder }) => holder !== 'customer'));

export const isScanned = ({ scanned }: ProofForm, parcel: Parcel): boolean =>
  scanned.some((code) => isSameBarcode(code, parcel.barcode));

/** One picture or signature serves every order of the visit. Money is counted once, on the first that takes it. */
function answersFor(visit: Visit, orderStop: OrderStop, form: ProofForm): ProofAnswer[] {
  const isAsked = (kind: ProofKind, of = orderStop): boolean =>
    (constraintsOf(of)?.rules[kind] ?? 'disabled') !== 'disabled';
  const barcodes = orderStop.order.parcels
    .filter((parcel) => isScanned(form, parcel))
    .map(({ barcode }) => barcode);
  const takesMoney = visit.orderStops.find((each) => isAsked('collect_money', each)) === orderStop;
  // The PIN comes first, as it is the one that the server may refuse.
  const answers: (ProofAnswer | false | undefined | '')[] = [
    form.pin && { kind: 'pin', text: form.pin },
    barcodes.length > 0 && { kind: 'barcode', barcodes },
    form.amount !== undefined && { kind: 'collect_money', amount: takesMoney ? form.amount : 0 },
    form.text?.trim() && { kind: 'text', text: form.text },
    form.signature && { kind: 'signature', file: form.signature },
    form.picture && { kind: 'picture', file: form.picture },
  ];
  return answers.filter((answer): answer is ProofAnswer => Boolean(answer && isAsked(answer.kind)));
}

export const proofReports = (visit: Visit, form: ProofForm): DriverReport[] =>
  visit.orderStops.flatMap((orderStop) =>
    answersFor(visit, orderStop, form).map(
      (proof) => ({ type: 'proof', order_id: orderStop.order.id, job_id: orderStop.job.id, proof }) as const,
    ),
  );

/** The same check as the server's, so that a driver with no signal is stopped at the door and not an hour later. */
export function stillMissing(visit: Visit, form: ProofForm): ProofKind[] {
  const missing = visit.orderStops.flatMap((orderStop) => {
    const constraints = constraintsOf(orderStop);
    if (!constraints) return [];
    const before = constraints.proofs.filter(({ attempt }) => attempt === orderStop.job.attempts);
    const entered = answersFor(visit, orderStop, form).map(({ kind, barcodes = null }) => ({
      kind,
      barcodes,
    }));
    const handed = orderStop.order.parcels.filter(({ id }) => !form.undeliveredIds.includes(id));
    return missingProofs(
      constraints.rules,
      [...before, ...entered],
      handed.map(({ barcode }) => barcode),
    );
  });
  return [...new Set(missing)];
}

import type { BareTracking, TrackedEvent, TrackingStep } from '../../domain/field/tracking.ts';
import type { OrderStatus } from '../../domain/orders/lifecycle.ts';

type Step = TrackingStep['step'];

/** The steps that a customer cares about. The rest are the office's business. */
const TOLD: Partial<Record<Step, OrderStatus>> = {
  open: 'open',
  order_arrived: 'order_arrived',
  pickup_done: 'pickup_done',
  delivery_started: 'delivery_started',
  delivery_arrived: 'delivery_arrived',
  delivery_done: 'delivery_done',
  on_hold: 'on_hold',
  order_cancelled: 'order_cancelled',
  attempt_failed: 'on_hold',
  return_started: 'pickup_started',
  returned: 'pickup_arrived',
  recipient_moved: 'queued',
};

/** The status whose icon a step shares. */
export const iconOf = (step: Step): OrderStatus => TOLD[step] ?? 'open';

type Setback = Exclude<TrackedEvent, 'recipient_moved'>;

const isEvent = (step: Step | undefined): step is Setback =>
  step === 'attempt_failed' || step === 'return_started' || step === 'returned';

/** Oldest first. An order is received once, and the hold after a failed attempt is no news of its own. */
export function toldSteps({ timeline }: BareTracking): TrackingStep[] {
  return timeline
    .filter(({ step }, index) => step in TOLD && (step !== 'open' || index === 0))
    .filter(
      ({ step }, index, told) =>
        step !== told[index - 1]?.step && !(step === 'on_hold' && isEvent(told[index - 1]?.step)),
    );
}

/** Archiving is bookkeeping: to the customer an order stays delivered or cancelled. */
export function shownStatus({ status, timeline }: BareTracking): OrderStatus {
  if (status !== 'archived') return status;
  return timeline.findLast(({ step }) => step === 'delivery_done' || step === 'order_cancelled')?.step ===
    'delivery_done'
    ? 'delivery_done'
    : 'order_cancelled';
}

/** Why an order is on hold, if it is because the driver could not deliver it. */
export function setbackOf(tracking: BareTracking): Setback | undefined {
  const last = toldSteps(tracking).at(-1)?.step;
  return tracking.status === 'on_hold' && isEvent(last) ? last : undefined;
}

/** How many of the four stages (received, collecting, on the way, delivered) have begun. */
export const STAGES_BEGUN: Partial<Record<OrderStatus, number>> = {
  open: 1,
  queued: 1,
  dispatching: 1,
  assigned: 2,
  order_arrived: 2,
  pickup_started: 2,
  pickup_arrived: 2,
  pickup_done: 3,
  delivery_started: 3,
  delivery_arrived: 3,
  delivery_done: 4,
};

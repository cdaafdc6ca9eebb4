import type { CarriedOrder, DayStop, DriverDay } from '../../../domain/field/driverDay.ts';
import type { Proof } from '../../../domain/field/proofReplies.ts';
import type { OrderStatus } from '../../../domain/orders/lifecycle.ts';
import { BEFORE_ARRIVAL, isUnderWay, needsDriver } from '../../../domain/orders/lifecycle.ts';
import type { Job, Parcel } from '../../../domain/orders/parts.ts';
import { addMinutes, addSeconds, type Instant, later } from '../../../domain/time/instants.ts';
import { contactOf, mainJob } from '../route/visits.ts';
import { talkAfter, talkIn } from '../talk/talkAfter.ts';
import type { CheckReport, StepReport, UnsentReport } from './outbox.ts';
import { serverTime } from './phone.ts';

// What the server will make of a report, so that the driver can work on before it has heard.

/** A stop that only the phone knows of so far, with an id that the server never gives. */
function stopFor(like: DayStop, kind: Job['kind'], job: Job | undefined): DayStop[] {
  if (!job) return [];
  const { address_line_1, postal_code, location } = job;
  const contact_name = contactOf(job) || null;
  const times = { eta_at: null, window_start_at: null, window_end_at: null };
  return [
    {
      ...like,
      ...times,
      id: -job.id,
      job_id: job.id,
      kind,
      address_line_1,
      postal_code,
      location,
      contact_name,
    },
  ];
}

/** The stop that the driver makes for becomes the next of its run. */
function madeNext(stops: DayStop[], order: CarriedOrder, status?: OrderStatus): DayStop[] {
  const own = stops.find(({ order_id, kind }) => order_id === order.id && status === `${kind}_started`);
  const first = stops.findIndex(({ run_id }) => run_id === own?.run_id);
  if (!own || stops.slice(first, stops.indexOf(own)).every(isUnderWay)) return stops;
  return [...stops.slice(0, first), own, ...stops.slice(first).filter((stop) => stop !== own)];
}

function stopsAfter(stops: DayStop[], order: CarriedOrder, event: StepReport): DayStop[] {
  const own = stops.find((stop) => stop.order_id === order.id);
  const without = (kind: Job['kind']): DayStop[] =>
    stops.filter((stop) => stop.order_id !== order.id || stop.kind !== kind);
  if (!own) return stops;
  const wayBack = stopFor(own, 'return', mainJob(order, 'pickup'));
  if (event.event_type === 'pickup_failed' || (event.event_type === 'returned' && order.status === 'on_hold'))
    return stops.filter(({ order_id }) => order_id !== order.id);
  if (event.event_type === 'returned') return without('return');
  if (event.order_status === 'pickup_done') return without('pickup');
  if (event.order_status === 'on_hold' || event.undelivered_parcel_ids?.length)
    return [...without('delivery'), ...wayBack];
  if (event.order_status === 'delivery_done') return without('delivery');
  const isAnotherTry = order.status === 'on_hold' && event.order_status === 'delivery_started';
  return isAnotherTry
    ? [...stopFor(own, 'delivery', mainJob(order, 'delivery')), ...without('return')]
    : madeNext(stops, order, event.order_status);
}

function orderAfter(order: CarriedOrder, report: Extract<UnsentReport, { order_id: number }>): CarriedOrder {
  if (report.type === 'proof') {
    const { kind, text = null, amount = null, barcodes = null } = report.proof;
    const proof: Proof = {
      ...{ kind, text, amount, barcodes, content_type: null },
      id: -Date.parse(report.at),
      order_id: order.id,
      job_id: report.job_id,
      attempt: order.jobs.find(({ id }) => id === report.job_id)?.attempts ?? 0,
      user_id: report.driver_id,
      occurred_at: report.at,
      received_at: report.at,
    };
    const constraints = order.constraints.map((each) =>
      each.job_id === report.job_id ? { ...each, proofs: [...each.proofs, proof] } : each,
    );
    return { ...order, constraints };
  }
  const { event_type, order_status = order.status, text = '', missing_parcel_ids } = report.event;
  if (event_type === 'undo_arrival')
    return { ...order, status: BEFORE_ARRIVAL[order.status] ?? order.status };
  if (event_type === 'parcels_found') {
    const isFound = ({ id }: Parcel): boolean => report.event.parcel_ids?.includes(id) ?? false;
    return {
      ...order,
      parcels: order.parcels.map((each) => (isFound(each) ? { ...each, left_behind: false } : each)),
    };
  }
  if (event_type === 'message') {
    const message = {
      id: -Date.parse(report.at),
      order_id: order.id,
      actor_id: report.driver_id,
      actor_name: null,
      occurred_at: report.at,
      text,
    };
    return { ...order, messages: [...order.messages, message] };
  }
  const hasFailed = report.event.order_status === 'on_hold';
  const jobs = order.jobs.map((job) =>
    hasFailed && job.kind === 'delivery' ? { ...job, attempts: job.attempts + 1 } : job,
  );
  const isHandedOver = (id: number): boolean =>
    report.event.order_status === 'delivery_done' && !report.event.undelivered_parcel_ids?.includes(id);
  const parcels = order.parcels.map((parcel) =>
    isHandedOver(parcel.id) && !parcel.left_behind
      ? { ...parcel, holder: 'customer' as const }
      : { ...parcel, left_behind: parcel.left_behind || Boolean(missing_parcel_ids?.includes(parcel.id)) },
  );
  // Goods that are fetched to be taken back leave their order as it is.
  const isFetch = order_status === 'pickup_done' && !needsDriver(order.status);
  return { ...order, status: isFetch ? order.status : order_status, jobs, parcels };
}

/** Cash counts with the step that ends its visit. */
function cashTakenAt(order: CarriedOrder): number {
  const job = order.jobs.find(
    ({ main, kind, status }) => main && status === 'pending' && order.status === `${kind}_done`,
  );
  const proofs = order.constraints.find(({ job_id }) => job_id === job?.id)?.proofs ?? [];
  return (
    proofs.findLast(({ kind, attempt }) => kind === 'collect_money' && attempt === job?.attempts)?.amount ?? 0
  );
}

function afterCheck(day: DriverDay, check: CheckReport, checked_at: Instant): DriverDay {
  const { vehicle } = day;
  if (vehicle?.id !== check.vehicle_id) return day;
  const off_road = vehicle.off_road || Boolean(check.unsafe);
  return {
    ...day,
    vehicle: { ...vehicle, checked_at, off_road, odometer: check.odometer ?? vehicle.odometer },
  };
}

function afterBreak(day: DriverDay, minutes: number, at: Instant): DriverDay {
  const planned = day.stops.find(({ break_seconds }) => break_seconds > 0);
  const stops = day.stops.map((stop) =>
    stop === planned ? { ...stop, break_seconds: Math.max(0, stop.break_seconds - 60 * minutes) } : stop,
  );
  return { ...day, stops, break_until: minutes > 0 ? addMinutes(serverTime(at), minutes) : null };
}

function afterDoorNote(day: DriverDay, { job_id = 0, text = '' }: StepReport): DriverDay {
  const others = (day.door_notes ?? []).filter((note) => note.job_id !== job_id);
  return { ...day, door_notes: [...others, { job_id, text }] };
}

export function afterReport(day: DriverDay, report: UnsentReport): DriverDay {
  if (report.type === 'position' || report.type === 'check_picture') return day;
  if (report.type === 'message' || report.type === 'read')
    return { ...day, talk: talkAfter(talkIn(day), report) };
  if (report.type === 'check') return afterCheck(day, report.check, report.at);
  if (report.type === 'break') return afterBreak(day, report.minutes, report.at);
  const order = day.orders.find(({ id }) => id === report.order_id);
  if (report.type === 'step' && report.event.event_type === 'door_note')
    return afterDoorNote(day, report.event);
  if (report.type === 'step' && report.event.only_from && report.event.only_from !== order?.status)
    return day;
  if (!order)
    return { ...day, given_up: day.given_up?.filter(({ order_id }) => order_id !== report.order_id) };
  const changed = orderAfter(order, report);
  const stops = report.type === 'step' ? stopsAfter(day.stops, order, report.event) : day.stops;
  const isDrop = changed.status === 'delivery_done' && order.status !== 'delivery_done';
  // The newest step must sort last, whatever the phone's clock says.
  const newest = day.stops.map(({ status_at }) => status_at).reduce(later, day.now);
  const moved = changed.status !== order.status && {
    order_status: changed.status,
    status_at: addSeconds(newest, 1),
  };
  return {
    ...day,
    orders: day.orders.map((each) => (each === order ? changed : each)),
    stops: stops.map((stop) => (stop.order_id === order.id ? { ...stop, ...moved } : stop)),
    totals: {
      ...day.totals,
      drops: day.totals.drops + Number(isDrop),
      earnings: day.totals.earnings + (isDrop ? (order.price_for_driver ?? 0) : 0),
      cash_in_hand:
        day.totals.cash_in_hand +
        (isDrop || (order.status === 'pickup_arrived' && changed.status === 'pickup_done')
          ? cashTakenAt(changed)
          : 0),
    },
  };
}

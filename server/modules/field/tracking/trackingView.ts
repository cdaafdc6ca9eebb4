import type {
  BareTracking,
  Tracking,
  TrackingDetails,
  TrackingStep,
} from '../../../../domain/field/tracking.ts';
import { TRACKED_EVENTS } from '../../../../domain/field/tracking.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { eventsOf, withoutUndone } from '../../lifecycle/events/events.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';
import { customerDetails } from './customerDetails.ts';
import { driverDetails } from './driverDetails.ts';
import { recipientChoices } from './recipientChoices.ts';
import type { KeyKind } from './trackedOrder.ts';
import { hasClosed } from './trackedOrder.ts';

const ON_BOARD: readonly TrackingStep['step'][] = ['pickup_done', 'delivery_started', 'delivery_arrived'];

/** A driver who takes a break, or turns to another door, takes steps back. The story is then as if they had not been taken. */
function withoutTurningBack(steps: readonly TrackingStep[]): TrackingStep[] {
  const kept: TrackingStep[] = [];
  for (const each of steps) {
    const place = ON_BOARD.indexOf(each.step);
    const lastPlace = (): number => ON_BOARD.indexOf(kept.at(-1)?.step ?? 'open');
    while (place >= 0 && lastPlace() > place) kept.pop();
    if (place < 0 || lastPlace() !== place) kept.push(each);
  }
  return kept;
}

async function timelineOf(reading: Reading, orderId: number): Promise<TrackingStep[]> {
  const steps = withoutUndone(await eventsOf(reading, orderId)).flatMap(
    ({ event_type, order_status, occurred_at }) => {
      const step = TRACKED_EVENTS.find((each) => each === event_type) ?? order_status;
      return step ? [{ step, occurred_at }] : [];
    },
  );
  return withoutTurningBack(steps);
}

async function bareView(reading: Reading, order: OrderRow): Promise<BareTracking> {
  const { wording, time_zone, ...company } = await reading.db
    .selectFrom('companies')
    .innerJoin('cities', (join) => join.on('cities.id', '=', order.city_id))
    .leftJoin('market_sectors', 'market_sectors.id', 'companies.market_sector_id')
    .select(['companies.name', 'logo_url', 'wording', 'time_zone'])
    .where('companies.id', '=', order.company_id)
    .executeTakeFirstOrThrow();
  return {
    company,
    wording: wording ?? 'generic',
    time_zone,
    status: order.status,
    eta_at: order.status === 'on_hold' ? null : order.eta_at,
    timeline: await timelineOf(reading, order.id),
  };
}

function promiseOf(
  order: OrderRow,
  delivery: Job,
  { delivery_time_window }: Settings,
): TrackingDetails['promise'] {
  if (delivery_time_window === 'eta') return null;
  if (delivery_time_window === 'window' && delivery.window_end_at)
    return { from: delivery.window_start_at, until: delivery.window_end_at };
  return { from: null, until: order.deadline_at };
}

async function details(reading: Reading, order: OrderRow, hasLink: boolean): Promise<TrackingDetails> {
  const delivery = mainJob(await jobsOf(reading, order.id), 'delivery');
  const settings = await settingsFor(reading, order);
  return {
    number: order.number,
    address_line_1: delivery.address_line_1,
    address_line_2: delivery.address_line_2,
    postal_code: delivery.postal_code,
    location: delivery.location,
    promise: promiseOf(order, delivery, settings),
    choices: await recipientChoices(reading, order, delivery, settings, hasLink),
    support_phone: settings.support_phone ?? null,
    ...(await driverDetails(reading, order)),
    ...(await customerDetails(reading, order, delivery, hasLink)),
  };
}

/** Every field is named here, so that a new column of an order never becomes public by itself. */
export async function trackingView(
  reading: Reading,
  order: OrderRow,
  keyKind: KeyKind | null,
): Promise<Tracking> {
  const bare = await bareView(reading, order);
  if (hasClosed(reading, order)) return { access: 'closed', ...bare };
  if (!keyKind) return { access: 'locked', ...bare };
  return { access: 'open', ...bare, ...(await details(reading, order, keyKind === 'link')) };
}

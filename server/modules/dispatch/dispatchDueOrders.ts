import { addSeconds, type Instant } from '../../../domain/instants.ts';
import type { Settings } from '../../../domain/settings/index.ts';
import type { App } from '../../app.ts';
import type { OrderRow } from '../../db/tables/orders.ts';
import { type Candidate, obstacles } from '../../planning/eligibility.ts';
import { nearestFirst } from '../../planning/nearestFirst.ts';
import { transact, type Work } from '../../work.ts';
import { logEvent } from '../orders/events.ts';
import { jobsOf, mainJob } from '../orders/jobs.ts';
import { moveOrder } from '../orders/moveOrder.ts';
import { lockOrder } from '../orders/orderRows.ts';
import { settingsFor } from '../settings/settingsFor.ts';
import { assignOrder } from './assignOrder.ts';
import { demandOf, loadCandidates } from './candidates.ts';
import { withdrawInvitations } from './invitations.ts';

const ORDERS_A_TURN = 50;
const SECONDS_BETWEEN_LOOKS = 2;

async function lookAgainAt(
  work: Work,
  order: OrderRow,
  at: Instant | null,
  round = order.dispatch_round,
): Promise<void> {
  await work.db
    .updateTable('orders')
    .set({ dispatch_at: at, dispatch_round: round })
    .where('id', '=', order.id)
    .execute();
}

/** Nearest first, with those who let an offer lapse behind those who have had none, and none who declined. */
async function rankDrivers(work: Work, order: OrderRow, settings: Settings): Promise<Candidate[]> {
  const demand = await demandOf(work, order, settings);
  const eligible = (await loadCandidates(work)).filter((driver) => obstacles(driver, demand).length === 0);
  const { location } = mainJob(await jobsOf(work, order.id), 'pickup');
  const asked = await work.db
    .selectFrom('invitations')
    .select(['user_id', 'status'])
    .where('order_id', '=', order.id)
    .where('created_at', '>=', order.status_at)
    .execute();
  const answered = (driver: Candidate, status: string): boolean =>
    asked.some((each) => each.user_id === driver.id && each.status === status);

  const willing = (location ? nearestFirst(eligible, location) : []).filter(
    (driver) => !answered(driver, 'declined'),
  );
  return willing.sort((a, b) => Number(answered(a, 'expired')) - Number(answered(b, 'expired')));
}

async function invite(work: Work, order: OrderRow, drivers: Candidate[], settings: Settings): Promise<void> {
  const expires_at = addSeconds(work.now, settings.invite_timeout);
  const rows = drivers.map(({ id }) => ({
    user_id: id,
    order_id: order.id,
    created_at: work.now,
    expires_at,
  }));
  const sent = await work.db.insertInto('invitations').values(rows).returning('id').execute();
  for (const { id } of sent) work.announce('invitations', id);

  const round = order.dispatch_round + 1;
  await lookAgainAt(work, order, expires_at, round);
  await logEvent(work, order.id, {
    event_type: 'invited',
    details: { round, driver_names: drivers.map(({ name }) => name) },
  });
}

/** Waiting for any driver to be free uses up no round. */
async function dispatchOrder(work: Work, id: number): Promise<unknown> {
  const order = await lockOrder(work, id);
  if (!order.dispatch_at || order.dispatch_at > work.now) return;
  if (order.status === 'open') return moveOrder(work, order, 'dispatching');

  await withdrawInvitations(work, { order_id: id });
  const settings = await settingsFor(work, order);
  if (order.dispatch_round >= settings.max_dispatch_iterations) {
    await lookAgainAt(work, order, null);
    return logEvent(work, id, { event_type: 'dispatch_exhausted' });
  }

  const drivers = await rankDrivers(work, order, settings);
  if (!drivers[0]) return lookAgainAt(work, order, addSeconds(work.now, SECONDS_BETWEEN_LOOKS));
  if (settings.driver_assignment_strategy === 'direct') return assignOrder(work, order, drivers[0].id);
  return invite(work, order, drivers.slice(0, settings.max_invites), settings);
}

export async function dispatchDueOrders(app: App): Promise<void> {
  const due = app.db
    .selectFrom('orders')
    .leftJoin('services', 'services.id', 'orders.service_id')
    .select('orders.id')
    .where('dispatch_at', '<=', app.clock())
    .orderBy((order) => order.fn.coalesce('services.priority', order.lit(0)), 'desc');
  for (const { id } of await due.orderBy('dispatch_at').limit(ORDERS_A_TURN).execute()) {
    await transact(app, null, (work) => dispatchOrder(work, id));
  }
}

import { sql } from 'kysely';
import { pick } from '../../../domain/collections/random.ts';
import { metresBetween, type Point } from '../../../domain/geo/points.ts';
import { estimateSeconds, speedOf, type TransportType } from '../../../domain/geo/travel.ts';
import type { OrderStatus } from '../../../domain/orders/lifecycle.ts';
import { addSeconds, type Instant } from '../../../domain/time/instants.ts';
import type { OrderRow } from '../../db/tables/orders.ts';
import { clockIn, clockOut } from '../../modules/dispatch/drivers/clock.ts';
import { recordPositions } from '../../modules/dispatch/drivers/recordPositions.ts';
import { acceptInvitation, declineInvitation } from '../../modules/dispatch/matching/answerInvitation.ts';
import { sendOffers } from '../../modules/dispatch/matching/sendOffers.ts';
import { reportAsDriver } from '../../modules/field/driverApp/reportEvent.ts';
import { giveProof } from '../../modules/field/proofs/giveProof.ts';
import { rateOrder } from '../../modules/field/tracking/customerRoutes.ts';
import { viewerWithoutSession } from '../../modules/firm/sessions/findViewer.ts';
import { jobsOf, mainJob } from '../../modules/lifecycle/goods/jobs.ts';
import { handIn } from '../../modules/office/cash/handIn.ts';
import { settingsFor } from '../../modules/platform/settings/settingsFor.ts';
import type { Work } from '../../modules/platform/work/work.ts';

export interface PastDriver {
  id: number;
  name: string;
  transport_type: TransportType;
  home: Point;
}

export const between = (least: number, most: number): number => least + Math.random() * (most - least);

/** A spell of one driver's work, played through the real commands on a clock of its own. */
export class PastShift {
  private here: Point;

  constructor(
    private readonly transaction: Work,
    readonly driver: PastDriver,
    public now: Instant,
  ) {
    this.here = driver.home;
  }

  /** It announces nothing: no open console should redraw for last week. */
  get work(): Work {
    return { ...this.transaction, now: this.now, announce: () => undefined };
  }

  wait(seconds: number): void {
    this.now = addSeconds(this.now, Math.round(seconds));
  }

  async begin(): Promise<void> {
    await clockIn(this.work, this.driver.id);
    // Days are filled from the latest back, and a marker moves only for a newer position.
    await sql`update driver_states set recorded_at = null where user_id = ${this.driver.id}`.execute(
      this.work.db,
    );
    await this.reportPosition();
  }

  private async reportPosition(): Promise<void> {
    const { id } = this.driver;
    await recordPositions(this.work, [
      { driverId: id, positions: [{ ...this.here, recorded_at: this.now }] },
    ]);
  }

  async end(): Promise<void> {
    await clockOut(this.work, this.driver.id);
    // The past goes at life's pace, and today's drivers many times faster, so nothing is to be learnt from it.
    await sql`delete from scheduler.finished_stops
      where (select user_id from runs where id = (select run_id from stops where id = stop_id)) = ${this.driver.id}`.execute(
      this.work.db,
    );
  }

  /** Now and then they take it only when it is offered again. */
  async takeOffer(order: OrderRow): Promise<void> {
    const { id, name } = this.driver;
    const rules = await settingsFor(this.work, order);
    const why = { strategy: rules.driver_selection_strategy, eligible_count: 1, metres_away: null };
    for (const isTaken of Math.random() < 0.15 ? [false, true] : [true]) {
      await sendOffers(this.work, [
        { order_id: order.id, version: order.version, rules, drivers: [{ id, name }], why },
      ]);
      const offers = this.work.db.selectFrom('invitations').select('id').where('order_id', '=', order.id);
      const offer = await offers.orderBy('id', 'desc').executeTakeFirstOrThrow();
      this.wait(between(5, 40));
      await (isTaken ? acceptInvitation : declineInvitation)(this.work, id, offer.id);
    }
  }

  async report(order: OrderRow, order_status: OrderStatus, more: object = {}): Promise<void> {
    await reportAsDriver(this.work, this.driver.id, order.id, {
      event_type: 'status_change',
      order_status,
      ...more,
    });
  }

  async driveTo(order: OrderRow, kind: 'pickup' | 'delivery'): Promise<void> {
    const to = mainJob(await jobsOf(this.work, order.id), kind).location ?? this.here;
    await this.report(order, `${kind}_started`);
    if (metresBetween(this.here, to) > 1) {
      this.wait(
        estimateSeconds(this.here, to, speedOf({ ...this.driver, speed: null })) * between(0.85, 1.4),
      );
      this.here = to;
      await this.reportPosition();
    }
    await this.report(order, `${kind}_arrived`);
  }

  /** An attempt that fails is made again a little later. */
  async deliver(order: OrderRow): Promise<void> {
    await this.driveTo(order, 'delivery');
    if (Math.random() < 0.05) {
      const reasons = await this.work.db
        .selectFrom('order_resolutions')
        .select('id')
        .where('type', '=', 'fail')
        .execute();
      await this.report(order, 'on_hold', {
        order_resolution_id: reasons.length > 0 ? pick(reasons).id : null,
      });
      await this.work.db
        .updateTable('notifications')
        .set({ read: true })
        .where('order_id', '=', order.id)
        .execute();
      this.wait(between(300, 900));
      await this.driveTo(order, 'delivery');
    }
    this.wait(between(40, 150));
    const delivery = mainJob(await jobsOf(this.work, order.id), 'delivery');
    if (order.cash_due) await this.takeCash(order, delivery.id);
    await this.report(order, 'delivery_done');
    const stars = pick(this.now > order.deadline_at ? [1, 2, 2, 3] : [4, 5, 5, 5]);
    if (Math.random() < 0.35) await rateOrder(this.work, order, { ...delivery, status: 'done' }, { stars });
  }

  private async takeCash({ cash_due: amount, currency }: OrderRow, job_id: number): Promise<void> {
    const { id, name } = this.driver;
    await giveProof(
      this.work,
      await viewerWithoutSession(this.work, { id, name, role: 'driver', service_area_ids: [] }),
      { job_id, kind: 'collect_money', amount },
    );
    await handIn(this.work, this.driver.id, { amount, currency });
  }
}

import type { Body } from '../../domain/api/calls.ts';
import type { RouteStop } from '../../domain/dispatch/runs.ts';
import { metresBetween, type Point } from '../../domain/geo/points.ts';
import { hasReached, type OrderStatus } from '../../domain/orders/lifecycle.ts';
import { NOBODY_HOME } from './bookOrders.ts';
import type { CallApi } from './driverClient.ts';
import type { SimulatedAccount } from './seedPeople.ts';
import { advance } from './streets.ts';

/** The way from one point to another along the streets, ending with the point itself. */
export type FindWay = (from: Point, to: Point) => Promise<Point[]>;

/** Asking for work costs two requests, so it is not done on every turn. */
const TURNS_BETWEEN_LOOKS = 3;
const TURNS_BETWEEN_IDLE_REPORTS = 30;

/** An order that the office has put on hold keeps its stops, and the driver passes them by. */
function canBeMade({ kind, order_status }: RouteStop): boolean {
  if (kind === 'return') return true;
  return hasReached(order_status, kind === 'pickup' ? 'assigned' : 'pickup_done');
}

/** Knows only what the driver API tells it, so it takes up any route, from any state, also after a restart. */
export class SimulatedDriver {
  private parking: Point;
  private here: Point;
  private trip?: { to: Point; way: Point[] };
  private stops: RouteStop[] = [];
  private visit?: { stopId: number; seconds: number };
  /** The orders last seen to have someone at home, so that a long route is not read again at every door. */
  private expected = new Set<number>();
  private turns = 0;
  private isStale = true;
  private hasStarted = false;

  constructor(
    private readonly call: CallApi,
    private readonly account: SimulatedAccount,
    private readonly findWay: FindWay,
    private readonly speed: number,
  ) {
    this.here = this.parking = account.home;
  }

  /** Does what `seconds` of real time allow. */
  async takeTurn(seconds: number): Promise<void> {
    if (!this.hasStarted) await this.start();
    this.turns++;
    if (this.isStale || this.turns % TURNS_BETWEEN_LOOKS === 0) await this.lookForWork();
    const stop = this.stops.find(canBeMade);
    if (stop) await this.makeStop(stop, seconds);
    else if (!this.account.isLeaving) await this.driveTo(this.parking, seconds);
  }

  private async start(): Promise<void> {
    // Drivers of one waypoint park a little apart, so that each can be seen.
    const apart = (): number => (Math.random() - 0.5) * 0.006;
    const { home, lastSeen } = this.account;
    this.parking =
      (await this.findWay(home, { lat: home.lat + apart(), lng: home.lng + 2 * apart() })).at(-2) ?? home;
    this.here = lastSeen ?? this.parking;
    await this.reportPosition();
    await this.call(
      this.account.isLeaving ? 'POST /api/mobile/v1/clock_out' : 'POST /api/mobile/v1/clock_in',
    );
    this.hasStarted = true;
  }

  private async lookForWork(): Promise<void> {
    const [offer] = await this.call('GET /api/mobile/v1/invitations');
    this.isStale = true;
    if (offer) await this.call('POST /api/mobile/v1/invitations/{id}/accept', { params: { id: offer.id } });
    this.stops = await this.call('GET /api/mobile/v1/stops');
    this.isStale = false;
    for (const stop of this.stops)
      if (stop.order_status === 'assigned') await this.report(stop, 'order_arrived');
  }

  private async makeStop(stop: RouteStop, seconds: number): Promise<void> {
    await this.setOut(stop);
    if (!(await this.driveTo(stop.location ?? this.here, seconds))) return;
    if (stop.order_status === `${stop.kind}_started`)
      await this.report(stop, stop.kind === 'pickup' ? 'pickup_arrived' : 'delivery_arrived');

    if (this.visit?.stopId !== stop.id) this.visit = { stopId: stop.id, seconds: 0 };
    this.visit.seconds += seconds * this.speed;
    if (this.visit.seconds >= stop.service_seconds) await this.finish(stop);
  }

  private async setOut(stop: RouteStop): Promise<void> {
    const putOff = this.stops.find(
      (each) => each.order_status === 'delivery_started' && each.order_id !== stop.order_id,
    );
    if (putOff) await this.report(putOff, 'pickup_done');
    if (stop.order_status === 'order_arrived') await this.report(stop, 'pickup_started');
    if (stop.order_status === 'pickup_done') await this.report(stop, 'delivery_started');
  }

  private async finish(stop: RouteStop): Promise<void> {
    this.isStale = true;
    if (stop.kind === 'return') return this.send(stop, { event_type: 'returned' });
    if (stop.kind === 'pickup') return this.collectAllAt(stop);
    await this.report(stop, (await this.findsNobody(stop)) ? 'on_hold' : 'delivery_done');
  }

  private async findsNobody(stop: RouteStop): Promise<boolean> {
    if (this.expected.has(stop.order_id)) return false;
    const orders = await this.call('GET /api/mobile/v1/orders');
    this.expected = new Set(orders.filter(({ note }) => note !== NOBODY_HOME).map(({ id }) => id));
    const order = orders.find(({ id }) => id === stop.order_id);
    return order?.note === NOBODY_HOME && order.jobs.find(({ id }) => id === stop.job_id)?.attempts === 0;
  }

  /** A van at a warehouse loads its whole route in one visit. */
  private async collectAllAt(first: RouteStop): Promise<void> {
    for (const stop of this.stops.slice(this.stops.indexOf(first)).filter(canBeMade)) {
      if (stop.kind !== 'pickup' || metresBetween(stop.location ?? this.here, this.here) > 1) return;
      for (const step of ['pickup_started', 'pickup_arrived', 'pickup_done'] as const)
        if (!hasReached(stop.order_status, step)) await this.report(stop, step);
    }
  }

  /** Gives whether the driver is there. */
  private async driveTo(to: Point, seconds: number): Promise<boolean> {
    if (metresBetween(this.here, to) < 1) {
      if (this.turns % TURNS_BETWEEN_IDLE_REPORTS === 0) await this.reportPosition();
      return true;
    }
    if (!this.trip || metresBetween(this.trip.to, to) >= 1)
      this.trip = { to, way: await this.findWay(this.here, to) };
    this.here = advance(this.here, this.trip.way, (this.account.kilometresAnHour / 3.6) * seconds);
    await this.reportPosition();
    return this.trip.way.length === 0;
  }

  private async reportPosition(): Promise<void> {
    await this.call('POST /api/mobile/v1/positions', {
      body: { positions: [{ ...this.here, accuracy: 8 }] },
    });
  }

  private async report(stop: RouteStop, order_status: OrderStatus): Promise<void> {
    await this.send(stop, { event_type: 'status_change', order_status });
    for (const each of this.stops) if (each.order_id === stop.order_id) each.order_status = order_status;
  }

  private async send(
    stop: RouteStop,
    event: Body<'POST /api/mobile/v1/orders/{id}/events'>['event'],
  ): Promise<void> {
    try {
      await this.call('POST /api/mobile/v1/orders/{id}/events', {
        params: { id: stop.order_id },
        body: { event: { origin: 'mobile', ...event } },
      });
    } catch (error) {
      this.isStale = true;
      throw error;
    }
  }
}

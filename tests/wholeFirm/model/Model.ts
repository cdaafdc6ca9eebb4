import { followAttempts } from './attempts.ts';
import { hasEnded } from './basics.ts';
import { followCash } from './cash.ts';
import { followGoods, hand, site } from './goods.ts';
import { followHandovers } from './handovers.ts';
import { followPay } from './pay.ts';
import { followFees } from './prices.ts';

const tripOf = ({ distance, weight, postal_code, job_at, service_id }) => ({
  isExpress: service_id !== null,
  metres: distance,
  grams: weight,
  postcode: postal_code,
  jobAt: job_at,
});

const endsOf = ({ pickup_location, location }) => JSON.stringify([pickup_location, location]);

/**
 * The firm as a clerk with a notebook would keep it. It is told what was asked and accepted, and it is shown each
 * order's plain facts: status, driver, address, times and distance. Money and goods it works out by itself.
 */
export class Model {
  orders = [];
  handovers = [];
  waits = [];
  handIns = [];
  statements = [];
  payments = [];
  /** Credit notes, each with its `company`, `net` and `total` as sums above 0. */
  creditNotes = [];
  /** What statements and credit notes hold: `price`, `credit` and `cash` `for` an order, `on` an invoice, which it `corrects` if any. */
  stated = [];
  /** By order, the invoice that its corrections go back to. */
  billedOn = new Map();
  /** The periods of runs, for each party, whether they issued anything or not. */
  runs = [];
  /** By company, the rates that a new order is booked under. */
  cards = new Map();
  /** The settings that pay a driver who has no plan. */
  payRates = {};
  /** By driver. */
  plans = new Map();
  clocked = new Map();
  isRouterDown = false;

  orderWithId(id) {
    return this.orders.find((order) => order.id === id);
  }

  book(facts, parcels) {
    const order = {
      id: facts.id,
      name: `order ${this.orders.length + 1}`,
      facts,
      status: facts.status,
      driverId: null,
      companyId: facts.company_id,
      booking: this.orders.find((other) => facts.booking_id && other.facts.booking_id === facts.booking_id)
        ?.booking ?? { orders: [] },
      card: this.cards.get(facts.company_id),
      payRates: this.payRates,
      trip: tripOf(facts),
      estimates: this.estimateFor(facts, true),
      siteId: facts.place_id,
      parcels: parcels.map(({ id, barcode, weight }) => ({
        id,
        barcode,
        weight,
        holder: site(facts.place_id),
      })),
      attempts: [],
      toCome: {},
      extras: [],
      splits: [],
      sweptUpBy: new Set(),
      waiting: 0,
      cash: [],
      cashProofs: [],
      formerDriverIds: [],
    };
    order.booking.orders.push(order);
    this.orders.push(order);
    return order;
  }

  /** A way back is collected at a customer's door, which is no site of ours. */
  noteWayBack(order, wayOut) {
    Object.assign(order, { wayOut, siteId: null });
    hand(order.parcels, site(null));
  }

  /** The parcels that leave keep their barcodes and stay where they are. With none, the new order has one of its own. */
  split(order, second, leaving) {
    second.siteId = order.siteId;
    hand(second.parcels, site(order.siteId));
    if (leaving.length === 0) return;
    order.parcels = order.parcels.filter((parcel) => !leaving.includes(parcel));
    second.parcels = leaving.map((parcel) => ({
      ...parcel,
      isLeft: false,
      id: second.parcels.find(({ barcode }) => barcode === parcel.barcode)?.id,
    }));
    const newIds = new Map(leaving.map(({ id }, place) => [id, second.parcels[place].id]));
    order.splits.push({ second, newIds });
  }

  /** `cause` holds what only the sender of a command knows, such as that a cancel was the merchant's. */
  hear(order, facts, cause) {
    // A time that the recipient chose is priced as the one that was booked.
    const pricedTrip = (of) => tripOf({ ...of, job_at: order.bookedAt ?? of.job_at });
    const before = pricedTrip(order.facts);
    if (facts.job_at !== order.facts.job_at) order.bookedAt = cause.isByRecipient ? before.jobAt : undefined;
    const isEdited = JSON.stringify(pricedTrip(facts)) !== JSON.stringify(before);
    const isMoved = endsOf(facts) !== endsOf(order.facts);
    order.facts = facts;
    if (facts.status !== order.status || facts.user_id !== order.driverId)
      this.move(order, { ...cause, to: facts.status, driverId: facts.user_id });
    const isFrozen =
      order.isCollected || order.isPriceFixed || order.attempts.length > 0 || hasEnded(order.status);
    if (isEdited && !isFrozen) order.trip = pricedTrip(facts);
    if (isMoved)
      order.estimates = [...(isFrozen ? order.estimates : []), ...this.estimateFor(facts, !isFrozen)];
  }

  estimateFor(facts, isQuoted) {
    return this.isRouterDown && facts.distance !== null
      ? [{ ends: endsOf(facts), estimate: facts.distance, isQuoted }]
      : [];
  }

  /** Each order that was priced while the router was down gets the road for that trip, and so does the work done on it. */
  priceByRoad(metresBetween) {
    const legs = this.handovers.flatMap((handover) => handover.legs);
    for (const order of this.orders)
      for (const { ends, estimate, isQuoted } of order.estimates.splice(0)) {
        const metres = metresBetween(...JSON.parse(ends));
        if (isQuoted) order.trip.metres = metres;
        if (ends === endsOf(order.facts)) order.facts = { ...order.facts, distance: metres };
        for (const work of [...order.attempts, ...legs.filter((leg) => leg.order === order)])
          if (work.metres === estimate) work.metres = metres;
      }
    this.isRouterDown = false;
  }

  move(order, told) {
    const move = { ...told, from: order.status, formerDriverId: order.driverId };
    if (move.from !== 'order_cancelled' || move.to !== 'archived') {
      followAttempts(order, move);
      followFees(this, order, move);
      followHandovers(this, order, move);
      followPay(order, move);
      followCash(order, move);
      followGoods(order, move);
    }
    if (move.to === 'on_hold' && move.from !== 'on_hold') order.heldFrom = move.from;
    if (move.driverId && !order.formerDriverIds.includes(move.driverId))
      order.formerDriverIds.push(move.driverId);
    if (move.to !== 'archived' || !hasEnded(move.from)) order.ending = hasEnded(move.to) ? move.to : null;
    order.wasEnded ||= hasEnded(move.to);
    Object.assign(order, { status: move.to, driverId: move.driverId, since: move.at });
  }
}

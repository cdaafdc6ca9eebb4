import { isDeepStrictEqual } from 'node:util';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import { estimateMetres } from '../../../../domain/geo/travel.ts';
import type { DriverWork, MoneyFacts } from '../../../../domain/money/ledger/facts.ts';
import { driverPrice, type Tariff, withDistance } from '../../../../domain/money/pricing.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent } from '../events/events.ts';
import { jobsOf, mainJob } from '../goods/jobs.ts';
import { noteFacts } from '../money/noteFacts.ts';
import { workRater } from '../money/payPlans.ts';
import { keptTariff } from '../money/requote.ts';
import { changeOrder } from '../orders/orderRows.ts';
import { changing } from '../runs/change.ts';

/** A trip that was priced on the estimate, with its length by road. That is null if no road will ever be known. */
export interface MeasuredTrip {
  pickup: Point;
  delivery: Point;
  metres: number | null;
}

/** Work that was done while the order had other pins keeps its pay. */
async function withWorkRated(
  work: Work,
  facts: MoneyFacts,
  { pickup, delivery }: MeasuredTrip,
  metres: number,
): Promise<MoneyFacts> {
  const { attempts, handovers } = facts;
  const workOf = await workRater(
    work,
    [...attempts, ...handovers].map(({ driver_id }) => driver_id),
  );
  function rated<W extends DriverWork>(done: W): W {
    const at = (distance: number): DriverWork => workOf({ distance }, done.driver_id, done.day);
    return done.plan_pay === at(estimateMetres(pickup, delivery)).plan_pay
      ? { ...done, ...at(metres) }
      : done;
  }
  return { ...facts, attempts: attempts.map(rated), handovers: handovers.map(rated) };
}

function quotedAt(
  facts: MoneyFacts,
  tariff: Tariff,
  { pickup, delivery }: MeasuredTrip,
  metres: number,
): MoneyFacts {
  const straightMetres = Math.round(metresBetween(pickup, delivery));
  return {
    ...facts,
    terms: withDistance(facts.terms, tariff, { metres, straightMetres }),
    drop_pay: driverPrice(tariff.pay, metres),
  };
}

/**
 * Gives a locked order the price and pay that it would have had if the router had answered, however far it has got.
 * Amounts that were typed by hand stand.
 */
export async function priceByRoad(work: Work, order: OrderRow, trip: MeasuredTrip): Promise<void> {
  const { metres, pickup, delivery } = trip;
  const owed = await work.db
    .deleteFrom('estimated_prices')
    .where((row) => row.and({ order_id: order.id, pickup, delivery }))
    .returning('is_quoted')
    .executeTakeFirst();
  // An edit may have priced it afresh meanwhile.
  if (!owed || metres === null) return;
  const tariff = owed.is_quoted && (await keptTariff(work, order));
  const jobs = await jobsOf(work, order.id);
  // A pin that moved after the pickup changed the order's distance, and not its price.
  const isStillItsTrip = isDeepStrictEqual(
    [pickup, delivery],
    [mainJob(jobs, 'pickup').location, mainJob(jobs, 'delivery').location],
  );
  await changing(work, async (change) => {
    await noteFacts(change, order.id, 'road_distance', (facts) =>
      withWorkRated(change, tariff ? quotedAt(facts, tariff, trip, metres) : facts, trip, metres),
    );
    if (!isStillItsTrip) return;
    await changeOrder(change, order.id, { distance: metres, distance_estimated: false });
    const changes = { distance: { before: order.distance, after: metres } };
    await logEvent(change, order.id, { event_type: 'corrected', details: { changes, pickup_changes: {} } });
  });
}

import { idsOf, keyedById } from '../../../../domain/collections/lists.ts';
import type { Assignment, EtaChange, MovePreview, Reordering } from '../../../../domain/dispatch/board.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { RoundDriver } from '../../../planning/rounds/model.ts';
import { arrivalTimes, type Start, type Stop } from '../../../planning/routeTiming.ts';
import { withOrders } from '../../../planning/sequencing.ts';
import { loadTravel } from '../../geo/travel/CityTravel.ts';
import { startFrom } from '../../lifecycle/drivers/whereabouts.ts';
import { selectOrders } from '../../lifecycle/orders/orderRows.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadRoundDrivers } from '../matching/loadRound.ts';
import { judgeOrders, loadDriver, type OrderRefusal, refuseUnseenDriver, sortOut } from './planAssignment.ts';
import { tryReordering } from './reorderStops.ts';

export type UnwordedPreview = Omit<MovePreview, 'refused'> & { refused: OrderRefusal[] };

function dropOffTimes(start: Start, route: readonly Stop[]): [number, Instant | undefined][] {
  const arrivals = arrivalTimes(start, route);
  return route.flatMap((stop, place) => (stop.kind === 'delivery' ? [[stop.order_id, arrivals[place]]] : []));
}

/** Both sides are timed from now, so a difference comes from the move alone. */
async function etaChanges(reading: Reading, routes: [RoundDriver, readonly Stop[]][]): Promise<EtaChange[]> {
  const travelIn = await loadTravel(reading);
  const before = new Map(
    routes.flatMap(([driver]) => dropOffTimes(startFrom(travelIn, driver), driver.route)),
  );
  const after = new Map(
    routes.flatMap(([driver, route]) => dropOffTimes(startFrom(travelIn, driver), route)),
  );
  const changed = [...new Set([...after.keys(), ...before.keys()])].filter(
    (id) => before.get(id) !== after.get(id),
  );
  const visible = keyedById(await selectOrders(reading, changed).execute());
  return changed.flatMap((id) => {
    const row = visible.get(id);
    if (!row) return [];
    const { number, deadline_at } = row;
    return {
      order_id: id,
      number,
      deadline_at,
      before: before.get(id) ?? null,
      after: after.get(id) ?? null,
    };
  });
}

export async function previewAssignment(reading: Reading, assignment: Assignment): Promise<UnwordedPreview> {
  const { moving, refused } = await sortOut(
    reading,
    keyedById(await selectOrders(reading, idsOf(assignment.orders)).execute()),
    assignment,
  );
  const ids = new Set(idsOf(moving));
  const donors = await loadRoundDrivers(
    reading,
    moving.flatMap(({ user_id }) => user_id ?? []),
  );
  const routes = donors.map((donor): [RoundDriver, Stop[]] => [
    donor,
    donor.route.filter(({ order_id }) => !ids.has(order_id)),
  ]);
  if (assignment.driver_id === null) return { etas: await etaChanges(reading, routes), broken: [], refused };

  await refuseUnseenDriver(reading, assignment.driver_id);
  const driver = await loadDriver(reading, assignment.driver_id);
  const planned = await judgeOrders(reading, driver, moving);
  const added = planned.map(({ waiting }) => [waiting.pickup, waiting.delivery]);
  routes.push([driver, withOrders<Stop>(startFrom(await loadTravel(reading), driver), driver.route, added)]);
  const broken = [...new Set(planned.flatMap((each) => each.broken))];
  return { etas: await etaChanges(reading, routes), broken, refused };
}

export async function previewReordering(reading: Reading, reordering: Reordering): Promise<MovePreview> {
  await refuseUnseenDriver(reading, reordering.driver_id);
  const driver = await loadDriver(reading, reordering.driver_id);
  const after = await tryReordering(reading, driver.route, reordering);
  return { etas: await etaChanges(reading, [[driver, after]]), broken: [], refused: [] };
}

import { sql } from 'kysely';
import { nth } from '../../../../domain/collections/lists.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { loadTravel, type TravelIn } from '../../geo/travel/CityTravel.ts';
import { whereaboutsOf } from '../../lifecycle/drivers/whereabouts.ts';
import { retimeRoutes } from '../../lifecycle/runs/retimeRoutes.ts';
import { routeOf } from '../../lifecycle/runs/stops.ts';
import { settingsForAll } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import { ignoreLock } from '../../platform/work/pastLocks.ts';
import { reading, transactOnce } from '../../platform/work/work.ts';

/** So that a large fleet's refreshes spread out over the period, and never come all at once. */
const DRIVERS_A_TURN = 40;
const LONGEST_LEARNING_MS = 5000;

async function fetchRoadTimes(app: App, travelIn: TravelIn, driverId: number): Promise<void> {
  const driver = nth(await whereaboutsOf(reading(app, null), [driverId]), 0);
  const roads = travelIn(driver).roadsFor(driver);
  if (!roads) return;
  const points = [driver, ...(await routeOf(reading(app, null), driverId))].flatMap(
    ({ location }) => location ?? [],
  );
  await roads.learn(
    points.slice(1).map((to, index) => ({ from: nth(points, index), to: [to] })),
    LONGEST_LEARNING_MS,
  );
}

/** Times each working driver's route again from where they are now, as often as their city's setting says. */
export async function refreshEtas(app: App): Promise<void> {
  const now = app.clock();
  const working = await app.db
    .selectFrom('driver_states')
    .innerJoin('users', 'users.id', 'driver_states.user_id')
    .select(['id', 'city_id', 'retimed_at'])
    .where(sql<boolean>`id in (select user_id from runs where ended_at is null and released_at is not null)`)
    .orderBy(sql`retimed_at nulls first`)
    .execute();
  if (working.length === 0) return;
  const settingsOf = await settingsForAll(reading(app, null), working);
  const due = working.filter(
    (driver) =>
      !driver.retimed_at || addMinutes(driver.retimed_at, settingsOf(driver).eta_refresh_minutes) <= now,
  );
  if (due.length === 0) return;
  const travelIn = await loadTravel(reading(app, null));
  for (const { id } of due.slice(0, DRIVERS_A_TURN)) {
    await fetchRoadTimes(app, travelIn, id);
    await transactOnce(app, null, async (work) => {
      await work.db
        .updateTable('driver_states')
        .set({ retimed_at: work.now })
        .where('user_id', '=', id)
        .execute();
      await retimeRoutes(work, [id]);
    }).catch(ignoreLock);
  }
}

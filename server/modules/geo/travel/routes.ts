import * as z from 'zod';
import { choice, id, optional, point } from '../../../../domain/entities/fields.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import { type RouterTrial, roadShapeReply, routerTrialReply } from '../../../../domain/geo/roads.ts';
import { TRANSPORT_TYPES, TRAVEL_MODES } from '../../../../domain/geo/travel.ts';
import { inScope } from '../../platform/records/scope.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { type Api, allow, readingFor } from '../../platform/routes/route.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import { outsideRouter } from './outsideRouters.ts';
import { shapeThrough } from './shapeThrough.ts';

const shapeInput = z.object({
  points: z.array(point()).max(1000),
  transport_type: optional(choice(TRANSPORT_TYPES)),
  /** In place of that: the vehicle of this driver, if the caller may see them. */
  user_id: optional(id()),
});

/** Asks each router, past the cache, for a table and a route of some 500 m in the first city that it knows. */
async function tryRouters(app: App): Promise<RouterTrial[]> {
  const settings = await settingsFor(app);
  const cities = await app.db.selectFrom('cities').select('location').orderBy('id').limit(20).execute();
  const trials: RouterTrial[] = [];
  for (const mode of TRAVEL_MODES) {
    const router = outsideRouter(settings, mode);
    if (!router) continue;
    if (cities.length === 0) throw conflict('router_needs_city');
    let trial: RouterTrial | undefined;
    for (const { location: from } of cities) {
      const to: Point = { ...from, lat: from.lat - Math.sign(from.lat || 1) * 0.0045 };
      const road = (await router.table([from], [to]))?.[0]?.[0] && (await router.route(from, to));
      trial = road ? { mode, seconds: road.seconds, metres: road.metres } : undefined;
      if (trial) break;
    }
    if (!trial) throw conflict('router_off_map');
    trials.push(trial);
  }
  if (trials.length === 0) throw conflict('no_router');
  return trials;
}

export function travelRoutes(api: Api): void {
  api.post(
    '/travel/test',
    { config: allow('travel', 'edit'), schema: { response: { 200: z.array(routerTrialReply) } } },
    () => tryRouters(api.app),
  );

  api.post(
    '/travel/shape',
    { config: allow('travel', 'read'), schema: { body: shapeInput, response: { 200: roadShapeReply } } },
    async (request) => {
      const [reading, { points, transport_type = null, user_id }] = [readingFor(request), request.body];
      const drivers = reading.db
        .selectFrom('users')
        .select(['transport_type', 'speed'])
        .where(inScope(reading.actor, 'users'));
      const driver = user_id && (await drivers.where('id', '=', user_id).executeTakeFirst());
      return shapeThrough(reading, driver || { transport_type, speed: null }, points);
    },
  );
}

import { setPricesRight } from '../../../server/modules/booking/pricing/setPricesRight.ts';
import { roadBetween, startRouter } from '../../support/routers.ts';

const save = ({ server }, object_settings) => server.admin.put('/object_settings', { object_settings });

/** The firm takes on a router that fails, so that whatever is priced from now on waits for it. */
export async function breakRouter(day) {
  const router = await startRouter('osrm');
  router.reply = [503, 'down'];
  await save(day, { travel_source: 'osrm', router_url: router.url });
  day.model.isRouterDown = true;
  day.say('The router is down');
}

/** It answers for what has waited, and the firm then goes back to the estimate. */
export async function mendRouter(day) {
  if (!day.model.isRouterDown) return;
  await save(day, { router_url: (await startRouter('osrm')).url });
  day.say('The router is back');
  day.model.priceByRoad((from, to) => roadBetween(from, to).metres);
  await setPricesRight(day.server.app);
  await save(day, { travel_source: null, router_url: null });
  await day.look();
}

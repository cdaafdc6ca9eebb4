import { monitorEventLoopDelay } from 'node:perf_hooks';
import { range } from '../../../domain/collections/lists.ts';
import { seededRandom } from '../../../domain/collections/random.ts';
import { estimateMatrix } from '../../../server/modules/geo/travel/estimateMatrix.ts';
import { planRoutes } from './built.ts';

const STOPS = 5000;
const HOUR = 3600;

/** From coordinates to a checked plan with the default budget, watching the thread that would serve the console. */
export async function planLargeDay(seed) {
  const random = seededRandom(7);
  const points = range(0, STOPS).map(() => ({ lat: 51.5 + random() * 0.15, lng: -3.1 + random() * 0.25 }));
  const orders = range(1, STOPS).map((id) => {
    const opens = Math.floor(random() * 6) * HOUR;
    const delivery = { place: id, service: 120, windows: [[opens, opens + 3 * HOUR]] };
    return { id, delivery, amount: [1 + Math.floor(random() * 20)] };
  });
  const vehicles = range(1, 150).map((id) => ({
    ...{ id, profile: 'van', start: 0, end: 0 },
    capacity: [id % 2 ? 800 : 500],
    shift: [0, 9 * HOUR],
  }));

  const delay = monitorEventLoopDelay();
  delay.enable();
  const began = performance.now();
  const plan = await planRoutes(
    { orders, vehicles, travel: { van: await estimateMatrix(points, 32) } },
    { seed },
  );
  await new Promise((resolve) => setTimeout(resolve, 20));
  delay.disable();
  console.log(
    `\n${STOPS} stops: ${plan.routes.length} routes, cost ${plan.cost}, ${plan.unplanned.length} left out, in`,
    `${((performance.now() - began) / 1000).toFixed(1)} s; peak memory ${Math.round(process.resourceUsage().maxRSS / 1024)} MB;`,
    `main thread delayed ${Math.round(delay.percentile(99) / 1e6)} ms at p99, ${Math.round(delay.max / 1e6)} ms at most`,
  );
}

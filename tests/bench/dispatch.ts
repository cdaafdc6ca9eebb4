// npm run bench -- dispatch DIR: replays days of Grubhub's Meal Delivery Routing Problem through the server's matcher, a
// round each minute. It sees only the orders placed and the couriers on duty by then. The data set's base rules hold: no
// diversions, no moving idle couriers, and no changing a bundle on arrival. So `v1_ranking` uses idle couriers only.
// A separate checker works out every time again from the instructions alone. The published figures are from table 4 of
// Reyes, Erera, Savelsbergh, Sahasrabudhe and O'Neil, "The Meal Delivery Routing Problem" (2018).
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { checkDay } from './dispatch/checkDay.ts';
import { readDay } from './dispatch/readDay.ts';
import { replayDay, v1_ranking, v2_ranking } from './dispatch/replayDay.ts';

const isDay = (folder) => existsSync(join(folder, 'orders.txt'));

/** Arguments: folders that are days of the Meal Delivery Routing Problem, or that hold such days. */
export default function dispatch(folders) {
  if (folders.length === 0) throw new Error('Name a folder of order days: npm run bench -- dispatch DIR');
  const days = folders
    .flatMap((folder) => (isDay(folder) ? [folder] : readdirSync(folder).map((name) => join(folder, name))))
    .filter(isDay);
  if (days.length === 0) throw new Error('No folder there has an orders.txt.');
  const rows = days.flatMap((folder) => {
    const day = readDay(folder);
    return Object.entries({ v2_ranking, v1_ranking }).map(([strategy, pick]) => {
      const started = performance.now();
      const result = checkDay(day, replayDay(day, pick));
      return {
        day: basename(folder),
        strategy,
        'click-to-door': +result.clickToDoor.toFixed(2),
        'ready-to-pickup': +result.readyToPickup.toFixed(2),
        'undelivered %': +(100 * result.undelivered).toFixed(2),
        'over the limit (unavoidable)': `${result.tooLong} (${result.hopeless})`,
        'orders a trip': +result.bundleSize.toFixed(2),
        seconds: +((performance.now() - started) / 1000).toFixed(1),
      };
    });
  });
  console.table(rows);
}

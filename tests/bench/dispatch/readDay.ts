import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';

/** A day of the Meal Delivery Routing Problem. Places are in metres and times in minutes. */
export function readDay(folder) {
  const table = (name) =>
    parse(readFileSync(join(folder, `${name}.txt`)), {
      delimiter: '\t',
      columns: true,
      cast: true,
      skip_empty_lines: true,
    });
  const [parameters] = table('instance_parameters');
  const restaurants = new Map(table('restaurants').map((row) => [row.restaurant, row]));
  return {
    speed: parameters.meters_per_minute,
    pickupMinutes: parameters['pickup service minutes'],
    dropMinutes: parameters['dropoff service minutes'],
    target: parameters['target click-to-door'],
    longest: parameters['maximum click-to-door'],
    orders: table('orders').map((row, id) => ({ ...row, id, kitchen: restaurants.get(row.restaurant) })),
    couriers: table('couriers').map((row, id) => ({ ...row, id })),
  };
}

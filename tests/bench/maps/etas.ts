import { range } from '../../../domain/collections/lists.ts';
import { pick } from '../../../domain/collections/random.ts';
import { CAR } from '../../../domain/geo/travel.ts';
import { learnFromStops } from '../../../server/modules/dispatch/learning/learnFromStops.ts';
import { refreshEtas } from '../../../server/modules/dispatch/runs/refreshEtas.ts';
import { keeperOf } from '../../../server/modules/geo/maps/MapKeeper.ts';
import { loadTravel } from '../../../server/modules/geo/travel/CityTravel.ts';
import { reading } from '../../../server/modules/platform/work/work.ts';
import { percentile } from '../support/bigCity.ts';
import { serveBuilt } from '../support/serveBuilt.ts';
import { giveMap, percent } from './serveTown.ts';
import { mappedAddresses, townsIn } from './towns.ts';

const [DRIVERS, LEARNING, JUDGED] = [20, 200, 100];

/** Drivers take `factor` times the router's time, give or take 15%. One leg in twenty has a half-hour break in it. */
async function drive(town, all, factor, random) {
  let now = Date.parse('2027-01-12T08:00:00Z');
  const server = await serveBuilt(undefined, () => new Date(now).toISOString());
  const { app, admin, firm } = server;
  await giveMap(admin, firm.city, town.file, () => keeperOf(app).keepUp());
  await firm.settings({ geofence: 'disabled' });
  const roads = (await loadTravel(reading(app, null)))(firm.place).roadsFor(CAR);
  const drivers = [];
  for (const _ of range(1, DRIVERS)) drivers.push(await firm.driver({ at: null, transport_type: 'van' }));
  const errors = [];
  while (errors.length < LEARNING + JUDGED) {
    const trips = [];
    for (const driver of drivers) {
      const [from, location] = [pick(all, random).location, pick(all, random).location];
      const order = await firm.orderAt('delivery_started', driver, {
        location,
        pickup: { address_line_1: '1 Mill Lane', location: from },
      });
      const seconds =
        Math.max(1, (await roads.road(from, location)).seconds) * factor * (0.85 + 0.3 * random());
      trips.push({ driver, order, seconds: seconds + (random() < 0.05 ? 1800 : 0) });
    }
    await refreshEtas(app);
    const began = now;
    for (const trip of trips) trip.eta = Date.parse((await admin.get(`/orders/${trip.order.id}`)).eta_at);
    for (const { driver, order, seconds, eta } of trips.sort((a, b) => a.seconds - b.seconds)) {
      now = began + Math.round(seconds) * 1000;
      errors.push(Math.abs(eta - now) / (now - began));
      await driver.carry(order);
    }
    await learnFromStops(app);
  }
  await server.close();
  return {
    first_20_legs: percent(percentile(errors.slice(0, DRIVERS), 0.5)),
    after_200_legs: percent(percentile(errors.slice(LEARNING), 0.5)),
  };
}

/** The median error of the ETA that is given as a driver sets off, as a share of the trip. */
export async function etas(folder, random) {
  const [town] = townsIn(folder);
  const all = await mappedAddresses(town.file);
  const rows = {};
  for (const factor of [1.5, 2.2])
    rows[`${factor} times the router's time`] = await drive(town, all, factor, random);
  return rows;
}

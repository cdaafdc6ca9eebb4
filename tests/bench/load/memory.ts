import { setTimeout as sleep } from 'node:timers/promises';
import { CENTRE, MOBILE, north, STEPS } from '../../support/firm.ts';
import { percentile } from '../support/bigCity.ts';
import { generatorShare, onStage, residentMegabytes } from './stage.ts';

const DRIVERS = 100;
const SECONDS_A_STEP = 60;
/** Six an hour for each driver. */
const SECONDS_AN_ORDER = 6;

/** Every 5 s a position and a look for offers, and each minute a step. */
async function drive(driver, index, isOver) {
  await sleep((5000 * index) / DRIVERS);
  for (let turn = index; !isOver(); turn++) {
    const [[offer]] = await Promise.all([
      driver.invitations(),
      driver.moveTo(north(index * 10 + (turn % 20), CENTRE)),
      sleep(5000),
    ]);
    if (offer) await driver.send('POST', `${MOBILE}/invitations/${offer.id}/accept`);
    if (turn % (SECONDS_A_STEP / 5) > 0) continue;
    const [order] = await driver.orders();
    if (order) await driver.report(order, { order_status: STEPS[STEPS.indexOf(order.status) + 1] });
  }
}

export const memory = (kind, minutes) =>
  onStage(kind, async ({ server, admin, firm, subscribe }) => {
    const drivers = [];
    while (drivers.length < DRIVERS) drivers.push(await firm.driver());
    for (const field of ['orders_changed { id status }', 'drivers_moved { id }', 'tables_changed'])
      for (let open = 0; open < 3; open++)
        await subscribe(admin.token, `subscription { ${field} }`, () => {});
    const share = generatorShare();
    const end = Date.now() + minutes * 60_000;
    const isOver = () => Date.now() > end;
    const driving = Promise.all(drivers.map((driver, index) => drive(driver, index, isOver)));
    const sizes = [];
    while (!isOver()) {
      await Promise.all([firm.order(), sleep(SECONDS_AN_ORDER * 1000)]);
      sizes.push(residentMegabytes(server.pid));
    }
    await driving;
    const sixth = Math.ceil(sizes.length / 6);
    const medians = [0, 1, 2, 3, 4, 5].map((part) =>
      percentile(sizes.slice(part * sixth, (part + 1) * sixth), 0.5),
    );
    const delivered = (await admin.list('orders', { status: 'delivery_done' })).length;
    console.log(
      `Memory, ${kind}: at most ${Math.max(...sizes)} MB; medians of each sixth of ${minutes} min ${medians.join(', ')};`,
      `${delivered} of ${sizes.length} orders delivered; ${share()}`,
    );
  });

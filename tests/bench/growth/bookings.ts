import { idsOf } from '../../support/client.ts';
import { bookingOf } from '../../support/growth.ts';
import { percentile } from '../support/bigCity.ts';
import { emptyFirm } from './firms.ts';

const [FEW, MANY] = [10, 100];
const WARM_UP = 2;

/** One booking's life, with the time of each step by name. */
async function timeSteps({ admin, firm }, driver, drops) {
  const times = {};
  async function timed(name, step) {
    const began = performance.now();
    const result = await step();
    times[name] = performance.now() - began;
    return result;
  }
  const book = (more) => admin.post('/bookings', bookingOf(firm, drops, more));
  const ids = idsOf((await timed('book', () => book())).orders);
  const move = { orders: ids.map((id) => ({ id, user_id: null })), driver_id: driver.id, force: true };
  await timed('preview its assignment', () => admin.post('/board/assign/preview', move));
  const { undo } = await timed('assign', () => admin.post('/board/assign', move));
  await timed('undo', () => admin.post('/board/undo', undo));
  await admin.post('/board/assign', move);
  await timed('edit a drop', () => admin.put(`/orders/${ids[1]}`, { order: { note: 'Side door' } }));
  await timed('take it back', () =>
    admin.put('/orders/any/batch_reset', { orders: ids, assign_policy: 'auto' }),
  );
  await admin.post('/board/assign', move);
  await timed('cancel', () => admin.put('/orders/any/batch_cancel', { orders: ids }));
  await timed('book as pre-orders', () => book({ assign_policy: 'queued' }));
  return times;
}

/** Gives each step's name, and its median milliseconds with few drops and with many. */
export async function timeBookings(kind, rounds) {
  const stage = await emptyFirm(kind);
  const driver = await stage.firm.driver();
  const samples = [[], []];
  for (let round = -WARM_UP; round < rounds; round++)
    for (const [size, drops] of [FEW, MANY].entries()) {
      const times = await timeSteps(stage, driver, drops);
      if (round >= 0) samples[size].push(times);
    }
  const median = (name) => (all) =>
    percentile(
      all.map((times) => times[name]),
      0.5,
    );
  return Object.keys(samples[0][0]).map((name) => [name, ...samples.map(median(name))]);
}

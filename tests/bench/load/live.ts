import { setTimeout as sleep } from 'node:timers/promises';
import { fieldsOf, replyShape } from '../../../domain/entities/entity.ts';
import { order as orderEntity } from '../../../domain/entities/order.ts';
import { hashToken } from '../../../server/modules/platform/secrets/tokens.ts';
import { MOBILE, north, STEPS } from '../../support/firm.ts';
import { percentile, scatter } from '../support/bigCity.ts';
import { generatorShare, onStage } from './stage.ts';

/** Copies of a signed-in user, each with a session. Signing in thousands would time only the password hash. */
async function copiesOf(pool, { id }, count) {
  const tokens = Array.from({ length: count }, (_, index) => `load-${id}-${index}`);
  const copy = (table, key, changes) =>
    `insert into ${table} select (jsonb_populate_record(original, jsonb_build_object(${changes}))).*
      from (select * from ${table} where ${key} = ${id} limit 1) as first, lateral (select first::${table} as original) as typed, copies`;
  await pool.query(
    `with copies as (select hash, nextval('users_id_seq') as new_id from unnest($1::text[]) as hash),
      people as (${copy('users', 'id', `'id', new_id, 'email', new_id || '@example.com'`)}),
      states as (${copy('driver_states', 'user_id', `'user_id', new_id`)})
    ${copy('sessions', 'user_id', `'id', nextval('sessions_id_seq'), 'user_id', new_id, 'token_hash', hash, 'refresh_hash', hash`)}`,
    [tokens.map(hashToken)],
  );
  await pool.query('analyze');
  return tokens;
}

const spread = (delays) => `p50 ${percentile(delays, 0.5)} ms, p95 ${percentile(delays, 0.95)} ms`;

/** Each report is sent at its time, whether or not earlier ones have been answered. */
export const positions = (count = 5000, seconds = 40) =>
  onStage('postgres', async ({ pool, admin, firm, send, subscribe }) => {
    const tokens = await copiesOf(pool, await firm.driver({ at: null }), count);
    const homes = tokens.map(scatter(2));
    const began = Date.now();
    const counted = began + 10_000;
    const delays = [];
    await subscribe(
      admin.token,
      'subscription { drivers_moved { id location { lat lng } recorded_at } }',
      (data) => {
        for (const { recorded_at } of data.drivers_moved)
          if (Date.parse(recorded_at) >= counted) delays.push(Date.now() - Date.parse(recorded_at));
      },
    );
    const share = generatorShare();
    const replies = [];
    let expected = 0;
    for (let sent = 0; sent < (count * seconds) / 5; sent++) {
      const due = began + Math.floor((sent * 5000) / count);
      if (due > Date.now()) await sleep(Math.max(5, due - Date.now()));
      if (due >= counted) expected++;
      const position = {
        ...north(sent / 200, homes[sent % count]),
        recorded_at: new Date(due).toISOString(),
      };
      replies.push(send(tokens[sent % count], 'POST', `${MOBILE}/positions`, { positions: [position] }));
    }
    const refused = (await Promise.allSettled(replies)).filter(({ reason }) => reason).length;
    await sleep(500);
    console.log(
      `${count} drivers every 5 s: ${refused} refused, ${delays.length} of ${expected} heard, ${spread(delays)}; ${share()}`,
    );
  });

const ALL_FIELDS = fieldsOf(replyShape(orderEntity))
  .map(({ name, kind }) => (kind === 'point' ? `${name} { lat lng }` : name))
  .join(' ');

/** From just before the driver's request to each socket, with every field of the order, as a console asks. */
export const consoles = (count = 200, orders = 15) =>
  onStage('postgres', async ({ pool, firm, subscribe }) => {
    const driver = await firm.driver();
    const sentAt = new Map();
    const delays = [];
    for (const token of await copiesOf(pool, await firm.staff('controller'), count)) {
      const heard = new Set();
      await subscribe(token, `subscription { orders_changed { ${ALL_FIELDS} } }`, (data) => {
        for (const key of data.orders_changed.map(({ id, status }) => `${id} ${status}`)) {
          if (sentAt.has(key) && !heard.has(key)) delays.push(Date.now() - sentAt.get(key));
          heard.add(key);
        }
      });
    }
    const share = generatorShare();
    for (let made = 0; made < orders; made++) {
      const order = await firm.orderAt('order_arrived', driver);
      for (const order_status of STEPS.slice(1)) {
        await sleep(250);
        sentAt.set(`${order.id} ${order_status}`, Date.now());
        await driver.report(order, { order_status });
      }
    }
    await sleep(500);
    console.log(
      `${count} consoles: ${delays.length} of ${sentAt.size * count} heard, ${spread(delays)}; ${share()}`,
    );
  });

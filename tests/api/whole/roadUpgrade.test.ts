import { expect, test } from 'vitest';
import { restoreBackup } from '../../../server/modules/office/upkeep/restoreBackup.ts';
import { BAD_DAYS } from '../../promises/badDays/files.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ fill: (store) => restoreBackup(store, BAD_DAYS.store) });
const all = (table) => server.app.db.selectFrom(table).selectAll().execute();
const sum = (lines) => lines.reduce((total, { amount }) => total + amount, 0);

test('each admin of a firm that billed straight lines is told once what roads would have added, and nobody else', async () => {
  const charges = (await all('money_lines')).filter(({ kind }) => kind === 'charge');
  const rise = Math.round((50 * sum(charges.filter(({ reason }) => reason === 'distance'))) / sum(charges));
  const admins = (await all('users')).filter(({ user_type }) => user_type === 'admin');
  const notices = (await all('notifications')).filter(({ kind }) => kind === 'priced_by_road');
  expect(rise).toBeGreaterThan(0);
  expect(notices.map(({ user_id }) => user_id).sort()).toEqual(admins.map(({ id }) => id).sort());
  expect((await server.admin.list('notifications', { kind: 'priced_by_road' }))[0].message).toContain(
    `would have cost about ${rise}% more`,
  );
});

test('an order that was booked on the straight line keeps its distance and the charge for it, also through an edit', async () => {
  const waiting = (await all('orders')).filter(({ status }) =>
    ['open', 'queued', 'assigned'].includes(status),
  );
  expect(waiting.length).toBeGreaterThan(0);
  expect(await all('estimated_prices')).toEqual([]);
  const forDistance = async () =>
    sum((await all('money_lines')).filter(({ kind, reason }) => kind === 'charge' && reason === 'distance'));
  const before = await forDistance();
  for (const { id, distance } of waiting)
    expect(await server.admin.put(`/orders/${id}`, { order: { weight: 1 } })).toMatchObject({ distance });
  expect(await forDistance()).toBe(before);
});

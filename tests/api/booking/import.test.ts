import { expect, test } from 'vitest';
import { LARGEST_FILE } from '../../../domain/booking/importFile.ts';
import { north } from '../../support/firm.ts';
import { hoursOf } from '../../support/hours.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const { lat, lng } = north(1000);
const file = (ids) =>
  [
    'Ref,Name,Tel,Address,Postcode,Lat,Lng',
    ...ids.map((id) => `${id},Ann Lee,07700900111,4 Mill Lane,NP20 1AA,${lat},${lng}`),
  ].join('\n');
const path = ({ place }, tail = '') => `/orders/import${tail}?place_id=${place.id}`;
const ordersOf = async ({ company }) =>
  (await server.admin.list('orders', { company_id: company.id })).sort((a, b) => a.id - b.id);

function form(text, choices = {}) {
  const body = new FormData();
  body.set('choices', JSON.stringify(choices));
  body.set('file', new Blob([text]), 'orders.csv');
  return body;
}

test.each([
  ['external ids', ['A', 'B', 'C']],
  ['identical rows and no ids', ['', '', '']],
])('a file with %s, sent twice at once and then again, makes its orders once', async (_name, ids) => {
  const firm = await server.firm();
  const both = await Promise.all(
    [file(ids), form(file(ids))].map((body) => server.admin.post(path(firm), body)),
  );
  expect(both.map(({ created, skipped }) => [created, skipped]).sort()).toEqual([
    [0, 3],
    [3, 0],
  ]);
  expect(await server.admin.post(path(firm), file([...ids, '']))).toMatchObject({
    created: 1,
    skipped: 3,
    errors: [],
  });
  expect(await ordersOf(firm)).toHaveLength(4);
});

test('a repeated Idempotency-Key gets the first reply, and is refused with another file', async () => {
  const firm = await server.firm();
  const send = (ids) => server.admin.send('POST', path(firm), file(ids), { 'idempotency-key': 'once' });
  const [first, second] = await Promise.all([send(['A']), send(['A'])]);
  expect([first.body.created, second.body]).toEqual([1, first.body]);
  expect((await send(['A', 'B'])).body.code).toBe('key_reused');
  expect(await ordersOf(firm)).toHaveLength(1);
});

test.each([
  ['due now', {}, ''],
  ['for later', {}, '2027-01-13 09:00'],
  ['at a warehouse', { warehouse: true }, ''],
])('an order %s is the same by file as by API', async (_name, place, job_at) => {
  const firm = await server.firm({ place });
  await firm.order({ job_at, parcels: 2, weight: 1500 });
  await server.admin.post(
    path(firm),
    `email,address,lat,lng,job_at,parcels,kg\ncara@example.com,12 Park Road,${lat},${lng},${job_at},2,1.5`,
  );
  const OWN = /^(id|.*order_id|job_id|number|external_id|tracking_.*|barcode|.*name|postal_code|pin)$/;
  const whole = async ({ id }) => {
    const all = await Promise.all(
      ['', '/parts', '/events'].map((tail) => server.admin.get(`/orders/${id}${tail}`)),
    );
    return JSON.parse(JSON.stringify(all, (key, value) => (OWN.test(key) ? undefined : value)));
  };
  const [byApi, byFile] = await Promise.all((await ordersOf(firm)).map(whole));
  expect(byFile).toEqual(byApi);
  expect(byFile[0].price_for_company).toBe(1312);
});

test('good rows do not wait for bad ones, which can be downloaded, or fixed and sent again', async () => {
  const firm = await server.firm();
  const clerk = await firm.staff('dispatcher');
  const text = 'Ref;Tel;Address\nA;07700900111;4 Mill Lane\nB;12;=SUM(1)';
  expect(await clerk.post(path(firm), text)).toMatchObject({
    created: 1,
    errors: [{ row: 3, field: 'phone' }],
  });
  expect(await clerk.post(path(firm, '/bad_rows'), text)).toContain(
    "phone: Not a possible phone number,B,12,'=SUM(1)",
  );
  const fixed = await clerk.post(path(firm), form(text, { fixes: { 3: { phone: '07700900112' } } }));
  expect(fixed).toMatchObject({ created: 1, skipped: 1, errors: [] });
});

test('a mapping is remembered for its company alone, and known addresses give rows their pins', async () => {
  const [firm, other] = [await server.firm(), await server.firm()];
  const { location } = await firm.order();
  const text = (id) => `Ref,Ring,Drop,Depot,Postcode\n${id},07700900111,12 park road,1 High Street,np202pw`;
  await server.admin.post(
    path(firm),
    form(text('A'), { mapping: { Ring: 'phone', Drop: 'address_line_1' } }),
  );
  expect((await server.admin.post(path(firm, '/preview'), text('B'))).rows).toMatchObject([
    { errors: [], known: false, location },
  ]);
  expect((await server.admin.send('POST', path(other), text('B'))).body.code).toBe('import_no_address');
});

test('undo cancels the orders that have not moved, and the file can then be sent again', async () => {
  const firm = await server.firm();
  const { id } = await server.admin.post(path(firm), file(['A', 'B', '']));
  const [first] = await ordersOf(firm);
  await server.admin.put(`/orders/${first.id}`, { order: { user_id: (await firm.driver()).id } });
  expect(await server.admin.put(`/imports/${id}/undo`)).toMatchObject({ state: 'undone', undone: 2 });
  expect((await ordersOf(firm)).map(({ status }) => status)).toEqual([
    'assigned',
    'order_cancelled',
    'order_cancelled',
  ]);
  expect(await server.admin.post(path(firm), file(['A', 'B', '']))).toMatchObject({ created: 2, skipped: 1 });
});

test('a long import shows its progress, and can be cancelled', async () => {
  const firm = await server.firm();
  const importing = server.admin.post(path(firm), file(Array.from({ length: 2000 }, (_, n) => n)));
  const newest = async () => (await server.admin.get(`/imports?place_id=${firm.place.id}`))[0];
  await expect.poll(async () => (await newest())?.created).toBeGreaterThan(0);
  const { created } = await server.admin.put(`/imports/${(await newest()).id}/cancel`);
  expect(await importing).toMatchObject({ state: 'stopped', created });
  expect(created).toBeLessThan(2000);
});

test('a clerk reaches no other company’s sites or imports, and a file past the limit is refused', async () => {
  const [firm, other] = [await server.firm(), await server.firm()];
  const clerk = await other.staff('dispatcher');
  const { id } = await server.admin.post(path(firm), file(['A']));
  expect((await clerk.send('POST', path(firm), file(['B']))).status).toBe(422);
  expect((await clerk.send('PUT', `/imports/${id}/undo`)).status).toBe(404);
  expect(await clerk.get('/imports')).toEqual([]);
  expect(await clerk.send('POST', path(other), form('x'.repeat(LARGEST_FILE + 1)))).toMatchObject({
    status: 413,
    body: { code: 'import_too_large' },
  });
});

test.each([
  ['a good row', '07700900111', { note: 'Side door' }],
  ['a bad row', '12', { phone: '07700900112' }],
  ['a row that is given an id', '07700900111', { external_id: 'X1' }],
])('%s that is edited is booked once, however the file comes again', async (_name, phone, fix) => {
  const firm = await server.firm();
  const text = `Address,Tel,Colour\n4 Mill Lane,${phone},Blue`;
  const { id } = await server.admin.post(path(firm), form(text, { fixes: { 2: fix } }));
  for (const body of [
    text,
    form(text, { keep_unread: true }),
    form(text, { fixes: { 2: { ...fix, name: 'Al' } } }),
  ])
    expect(await server.admin.post(path(firm), body)).toMatchObject({ created: 0, skipped: 1, errors: [] });
  await server.admin.put(`/imports/${id}/undo`);
  expect((await server.admin.post(path(firm), form(text, { fixes: { 2: fix } }))).created).toBe(1);
});

test('rows with no date are new orders on another day', async () => {
  const firm = await server.firm();
  const send = (day) =>
    server.admin.post(`${path(firm)}&day=${day}`, 'Address,Tel,Slot\n4 Mill Lane,07700900111,9-11am');
  const made = [await send('2099-01-05'), await send('2099-01-06'), await send('2099-01-05')];
  expect(made.map(({ created }) => created)).toEqual([1, 1, 0]);
});

test('the preview and the reply name what is skipped, guessed, held and unread', async () => {
  const firm = await server.firm();
  const text = `Ref,Address,Tel,Status,Payment,Total,Colour
A,1 Mill Lane,07700900111,,Cash,12.50,Blue
B,2 Mill Lane,07700900111,Refunded,Card,9.00,
C,3 Mill Lane,07700900111,,Cash,€8.00,`;
  expect(await server.admin.post(path(firm, '/preview'), text)).toMatchObject({
    notices: [{ kind: 'unread', field: 'Colour' }],
    rows: [{ read: { phone: '+447700900111', cash_due: '£12.50' } }, { skipped: true }, { held: true }],
  });
  expect(await server.admin.post(`${path(firm)}&unread=keep`, text)).toMatchObject({
    ...{ created: 1, skipped: 1, errors: [{ row: 4, field: 'total' }] },
    notices: [
      { kind: 'guessed', row: 2, field: 'cash_due' },
      { kind: 'skipped', row: 3, message: 'B: The order was refunded' },
      { kind: 'guessed', row: 4, field: 'cash_due' },
    ],
  });
  expect((await server.admin.post(path(firm), form(text, { accepted: [4] }))).created).toBe(1);
  expect(await ordersOf(firm)).toMatchObject([{ cash_due: 1250, note: 'Colour: Blue' }, { cash_due: 800 }]);
});

test('rows beyond a slot’s room are bad rows in the preview, and refused one by one', async () => {
  const firm = await server.firm();
  await hoursOf(server.admin, firm).slot('13:00', '15:00', 2);
  const text = (ids) =>
    ['Ref,Address,Tel,Date,Slot', ...ids.map((id) => `${id},4 Mill Lane,07700900111,2027-01-14,1-3pm`)].join(
      '\n',
    );
  const { rows } = await server.admin.post(path(firm, '/preview'), text(['A', 'B', 'C']));
  expect(rows.map(({ errors }) => errors.length)).toEqual([0, 0, 1]);
  const both = await Promise.all(
    [
      ['A', 'B', 'C'],
      ['D', 'E'],
    ].map((ids) => server.admin.post(path(firm), text(ids))),
  );
  expect(both.map(({ state }) => state)).toEqual(['done', 'done']);
  expect([both.flatMap(({ errors }) => errors).length, (await ordersOf(firm)).length]).toEqual([3, 2]);
});

test('a row that was imported before rows had prints, and now reads better, is not booked again', async () => {
  const firm = await server.firm();
  const text = (...more) =>
    ['Address,Town,Tel,Date', '4 Mill Lane,Usk,07700900111,2027-01-14', ...more].join('\n');
  const { id } = await server.admin.post(path(firm), form(text(), { mapping: { Town: null } }));
  await server.app.db
    .updateTable('imported_orders')
    .set({ import_print: null })
    .where('import_id', '=', id)
    .execute();
  const others = ['4 Mill Lane,Usk,07700900111,2027-01-15', '6 Mill Lane,Usk,07700900111,2027-01-14'];
  const again = form(text(...others, '4 Mill Lane,Usk,07700900111,2027-01-14'), {
    mapping: { Town: 'town' },
  });
  expect(await server.admin.post(path(firm), again)).toMatchObject({ created: 3, skipped: 1 });
});

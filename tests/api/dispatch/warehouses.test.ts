import { expect, test } from 'vitest';
import { idsOf } from '../../support/client.ts';
import { CENTRE, MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const get = (path) => server.admin.get(path);
const post = (path, body) => server.admin.post(path, body);
const refusal = async (method, path, body) => (await server.admin.send(method, path, body)).body.code;
const read = ({ id }) => get(`/orders/${id}`);
const inHours = (hours) => new Date(Date.parse(server.now()) + hours * 3_600_000).toISOString();
const drops = async (run) => (await get(`/runs/${run.id}/stops`)).filter(({ kind }) => kind === 'delivery');

async function depot(count, place = {}) {
  const firm = await server.firm({ place: { warehouse: true, ...place } });
  const orders = [];
  for (let n = 1; n <= count; n++) orders.push(await firm.order({ location: north(n * 500), weight: 1000 }));
  const path = `/warehouses/${firm.place.id}`;
  return { firm, orders, path, flush: (body) => post(`${path}/manual_flush`, body) };
}

async function scannedRun(firm, orders, driver) {
  const run = await post('/runs', {
    place_id: firm.place.id,
    destination_policy: 'multi',
    pop_route_creation: true,
  });
  for (const { number } of orders) await post(`/runs/${run.id}/scan`, { barcode: `${number}-1` });
  if (driver) await post(`/runs/${run.id}/assign`, { user_id: driver.id });
  return run;
}

test('a flush keeps to its limits, and what cannot go stays a pre-order with its reason', async () => {
  const { firm, orders, flush } = await depot(4);
  const heavy = await firm.order({ weight: 50_000 });
  const far = await firm.order({ location: north(30_000) });
  const unplaced = await firm.order({ location: null, address_line_1: 'Nowhere', postal_code: null });
  const { runs, unplanned } = await flush({
    vehicle_capacity: 9000,
    max_tour_size: 2,
    vehicle_max_distance_mi: 20,
  });
  expect(runs.map(({ order_ids }) => order_ids.length)).toEqual([2, 2]);
  expect(runs.flatMap(({ order_ids }) => order_ids).sort()).toEqual(idsOf(orders).sort());
  expect(unplanned).toMatchObject([
    { order_id: heavy.id, reason: 'over capacity' },
    { order_id: far.id, code: 'max_distance' },
    { order_id: unplaced.id, code: 'not_located' },
  ]);
  expect(await read(heavy)).toMatchObject({ status: 'queued', run_id: null });
});

test('a plan for the rota keeps to each driver’s shift, vehicle and exceptions, and gives them the routes', async () => {
  const { firm, flush, path } = await depot(0, { plan_for_rota: true });
  const box = await post('/exceptions', { exception: { name: `Cold box ${firm.city.id}`, type: 'box' } });
  const rostered = async (from, to, more) => {
    const driver = await firm.driver({ clockedIn: false, at: null, ...more });
    const hours = { starts_at: inHours(from), ends_at: inHours(to) };
    return { ...driver, shift: await post('/shifts', { shift: { user_id: driver.id, ...hours } }) };
  };
  const cyclist = await rostered(0, 2, {
    transport_type: 'bicycle',
    capacity: 5000,
    exception_ids: [box.id],
  });
  const van = await rostered(4, 8, { transport_type: 'van', capacity: 500_000 });
  await rostered(24, 32, { transport_type: 'van', exception_ids: [box.id] });
  const cold = await firm.order({ weight: 1000, exception_ids: [box.id] });
  const heavy = await firm.order({ weight: 40_000 });
  const afternoon = await firm.order({ window_start_at: inHours(5), window_end_at: inHours(6) });
  const coldAndHeavy = await firm.order({ weight: 40_000, exception_ids: [box.id] });

  const routes = [{ order_ids: [cold.id], shift_id: cyclist.shift.id }];
  expect(await post(`${path}/plan/moves`, { routes, order_id: cold.id })).toMatchObject([
    { user_id: cyclist.id, faults: [] },
    { user_id: van.id, faults: ['skills'] },
  ]);
  const { runs, unplanned } = await flush();
  expect(runs).toMatchObject([
    { user_id: cyclist.id, order_ids: [cold.id] },
    { user_id: van.id, order_ids: expect.arrayContaining([heavy.id, afternoon.id]) },
  ]);
  expect(unplanned).toMatchObject([{ order_id: coldAndHeavy.id, code: 'over_capacity' }]);
  expect(await read(heavy)).toMatchObject({ status: 'assigned', user_id: van.id });
  expect((await get(`/runs/${runs[1].id}`)).starts_at >= inHours(4)).toBe(true);

  expect((await flush()).unplanned).toMatchObject([{ code: 'no_vehicle' }]);
  expect((await flush({ plan_for_rota: false })).runs).toMatchObject([{ user_id: null }]);
});

test('a route whose driver can no longer take it waits on the queue', async () => {
  const { firm, orders, path } = await depot(1);
  const { id: user_id } = await firm.driver({ capacity: 500 });
  const { runs } = await post(`${path}/plan/commit`, {
    routes: [{ starts_at: server.now(), user_id, orders }],
  });
  expect(await get(`/runs/${runs[0].id}`)).toMatchObject({
    status: 'created',
    user_id: null,
    order_count: 1,
  });
});

test('two flushes at once plan each order once', async () => {
  const { orders, flush } = await depot(4);
  const replies = await Promise.all([flush({ num_of_runs: 2 }), flush({ num_of_runs: 2 })]);
  const runs = replies.flatMap((reply) => reply.runs);
  expect(runs).toHaveLength(2);
  expect(runs.flatMap(({ order_ids }) => order_ids).sort()).toEqual(idsOf(orders).sort());
});

test('an afternoon window neither holds back the morning nor moves', async () => {
  const { firm, flush } = await depot(0);
  const late = await firm.order({ window_start_at: inHours(5), window_end_at: inHours(6) });
  const early = await firm.order({ window_start_at: inHours(0), window_end_at: inHours(1) });
  const tomorrow = await firm.order({ window_start_at: inHours(24), window_end_at: inHours(25) });
  const { runs } = await flush();
  expect(runs.map(({ order_ids }) => order_ids)).toEqual([[early.id, late.id], [tomorrow.id]]);
  await post(`/runs/${runs[0].id}/assign`, { user_id: (await firm.driver()).id });
  expect((await read(early)).eta_at <= inHours(1)).toBe(true);
  expect(await read(late)).toMatchObject({ eta_at: inHours(5), window_end_at: inHours(6) });
});

test('a draft stores nothing, prices a move, and leaves out what changed before it is committed', async () => {
  const { orders, path } = await depot(3);
  const reply = await fetch(`${server.url}/api/v2${path}/plan`, {
    method: 'POST',
    headers: { authorization: `Bearer ${server.admin.token}` },
    body: JSON.stringify({ routes: [{ order_ids: [orders[0].id] }] }),
  });
  const { draft } = JSON.parse((await reply.text()).trim().split('\n').at(-1));
  const routes = draft.routes.map(({ stops }) => ({ order_ids: stops.map(({ order_id }) => order_id) }));
  expect([routes[0].order_ids, (await read(orders[0])).run_id]).toEqual([[orders[0].id], null]);
  const moves = await post(`${path}/plan/moves`, { routes, order_id: orders[0].id });
  const after = await post(`${path}/plan/time`, { routes: [{ order_ids: moves[1].order_ids }] });
  expect(after.routes[0].distance).toBe(
    draft.routes[0].distance + draft.routes[1].distance + moves[1].added_metres,
  );
  await server.admin.put(`/orders/${orders[1].id}`, { order: { address_line_1: '9 New Road' } });
  const { runs, changed } = await post(`${path}/plan/commit`, {
    routes: [{ starts_at: server.now(), orders: draft.orders }],
  });
  expect(runs[0].order_ids).toEqual([orders[0].id, orders[2].id]);
  expect(changed).toMatchObject([{ order_id: orders[1].id }]);
});

test('orders that arrive after the cutoff, by any door, wait for the next flush', async () => {
  const { firm, orders } = await depot(1, { cutoff_time: '10:30' });
  await server.pass((Date.parse('2027-01-12T10:29:00Z') - Date.parse(server.now())) / 1000);
  expect((await read(orders[0])).run_id).toBe(null);
  await server.pass(120);
  const { place_id, ...drop } = firm.orderBody().order;
  await post('/bookings', { company_id: firm.company.id, booking: { place_id, drops: [drop] } });
  await firm.order();
  await server.pass(60);
  const runIds = async () =>
    (await server.admin.list('orders', { place_id })).sort((a, b) => a.id - b.id).map(({ run_id }) => run_id);
  expect(await runIds()).toEqual([expect.any(Number), null, null]);
  await server.pass(86_400);
  const [first, second, third] = await runIds();
  expect([second > first, third]).toEqual([true, second]);
});

test('pre-orders are completed or cancelled by id or by cutoff', async () => {
  const { firm, orders, path } = await depot(2);
  const cutoff_time = server.now();
  await server.pass(60);
  const newer = await firm.order();
  await post(`${path}/manual_complete`, { order_ids: [orders[0].id] });
  await post(`${path}/manual_cancel`, { cutoff_time, resolution_additional_info: 'Flood' });
  expect(await Promise.all([...orders, newer].map(read))).toMatchObject([
    { status: 'delivery_done' },
    { status: 'order_cancelled', resolution_additional_info: 'Flood' },
    { status: 'queued' },
  ]);
  expect(await refusal('POST', `${path}/manual_cancel`, { cutoff_time: 'soon' })).toBe('invalid');
  for (const ending of ['complete', 'cancel'])
    expect(await refusal('POST', `${path}/manual_${ending}`, {})).toBe('invalid');
});

test('a pre-order that was promised no time is due by the end of the next day, also after an edit', async () => {
  const { firm, flush } = await depot(0);
  const endOf = (day) => `2099-01-${day}T23:59:00.000Z`;
  const order = await firm.order({ job_at: '2099-01-05T11:00' });
  expect(order.deadline_at).toBe(endOf('06'));
  const moved = await server.admin.put(`/orders/${order.id}`, { order: { job_at: '2099-01-07T08:00' } });
  expect(moved.deadline_at).toBe(endOf('08'));
  expect((await firm.order({ assign_policy: 'manual' })).deadline_at).toBe(inHours(1));

  const { id } = await firm.order();
  await server.pass(3 * 3600);
  const { runs } = await flush({ order_ids: [id] });
  await post(`/runs/${runs[0].id}/assign`, { user_id: (await firm.driver()).id });
  await server.pass(5);
  const { eta_at, deadline_at } = await read({ id });
  expect(eta_at < deadline_at).toBe(true);
});

test('an invitation runs out, the first to accept has the run, and drives it', async () => {
  const { firm, orders } = await depot(4);
  const [one, two] = [await firm.driver(), await firm.driver()];
  const run = await scannedRun(firm, orders);
  expect((await post(`/runs/${run.id}/invite`, { user_id: one.id })).status).toBe('invited');
  await server.pass(46);
  expect((await get(`/runs/${run.id}`)).status).toBe('created');
  for (const { id } of [one, two]) await post(`/runs/${run.id}/invite`, { user_id: id });
  const accept = async (driver, [offer]) =>
    (await driver.send('POST', `${MOBILE}/invitations/${offer.id}/accept`)).status;
  const offers = [await one.invitations(), await two.invitations()];
  expect([await accept(one, offers[0]), await accept(one, offers[0]), await accept(two, offers[1])]).toEqual([
    200, 200, 409,
  ]);
  expect(await get(`/runs/${run.id}`)).toMatchObject({ status: 'assigned', order_count: 4 });
  for (const order of orders) await one.carry(order);
  expect((await get(`/runs/${run.id}`)).status).toBe('completed');
});

test('a draft waits for a parcel that is not ready, and shows whom that makes late', async () => {
  const { firm, path } = await depot(0);
  const urgent = await firm.order({ window_start_at: inHours(0), window_end_at: inHours(1) });
  const unready = await firm.order({ ready_at: inHours(2), deadline_at: inHours(5) });
  const [route] = (await post(`${path}/plan/time`, { routes: [{ order_ids: idsOf([urgent, unready]) }] }))
    .routes;
  expect(route.starts_at >= inHours(2)).toBe(true);
  expect(route.stops[0].late_seconds).toBeGreaterThan(3600);
});

test('scanning in a parcel that has not left keeps it on its route', async () => {
  const { firm, orders, path } = await depot(2);
  const runs = [
    await scannedRun(firm, [orders[0]]),
    await scannedRun(firm, [orders[1]], await firm.driver()),
  ];
  for (const [index, { number }] of orders.entries())
    expect((await post(`${path}/scan`, { barcode: number })).run_id).toBe(runs[index].id);
});

test('a van that is loading is timed again after its last parcel, and not at every step', async () => {
  const { firm, orders } = await depot(2);
  const driver = await firm.driver();
  await scannedRun(firm, orders, driver);
  await server.pass(1);
  const { eta_at } = await read(orders[1]);
  await server.pass(5);
  await driver.carry(orders[0], 'pickup_done');
  expect((await read(orders[0])).pickup_eta_at).toBeNull();
  expect((await read(orders[1])).eta_at).toBe(eta_at);
  await driver.carry(orders[1], 'pickup_done');
  expect((await read(orders[1])).eta_at).not.toBe(eta_at);
});

test('a run is named, given a stop, loses a parcel and its driver, and is cancelled with others', async () => {
  const { firm, orders } = await depot(2);
  const run = await scannedRun(firm, orders, await firm.driver());
  expect((await server.admin.put(`/api/runs/${run.id}/alias`, { route_alias: 'North' })).route_alias).toBe(
    'North',
  );
  const added = await post('/stops', { run_id: run.id, order: firm.orderBody().order });
  expect(added).toMatchObject({ run_id: run.id, status: 'assigned' });
  await post(`/runs/${run.id}/assign`, { user_id: null });
  await server.admin.delete(`/runs/${run.id}/orders/${orders[0].id}`);
  expect(await get(`/runs/${run.id}/removed_parcels`)).toMatchObject([{ order_id: orders[0].id }]);
  const other = await post('/runs', { run: { place_id: firm.place.id } });
  expect(await refusal('POST', `/runs/${other.id}/scan`, { barcode: added.number })).toBe('on_another_run');
  const { results } = await post('/runs/batch_cancel', {
    run_ids: [run.id, other.id, run.id],
    cancel_action: 'cancel',
  });
  expect(results.map(({ ok }) => ok)).toEqual([true, true, false]);
  expect([(await read(orders[0])).status, (await read(added)).status]).toEqual(['queued', 'order_cancelled']);
});

test('a late order is offered the routes of drivers who have not clocked in, and those on the queue', async () => {
  const { firm, orders } = await depot(1);
  const northern = await scannedRun(firm, orders, await firm.driver({ clockedIn: false }));
  const southern = await scannedRun(firm, [await firm.order({ location: north(-2000) })]);
  const late = await firm.order({ location: north(-1000) });
  expect(await get(`/orders/${late.id}/runs`)).toMatchObject([{ run_id: northern.id }]);
  expect(await get(`/orders/${late.id}/runs?with_queued=true`)).toMatchObject([
    { run_id: southern.id, driver_name: null },
    { run_id: northern.id },
  ]);
});

test('a failed attempt shows on its route, and at the warehouse from its return until it is scanned in', async () => {
  const { firm, orders, path } = await depot(2);
  const driver = await firm.driver();
  const run = await scannedRun(firm, orders, driver);
  const returned = async () => idsOf((await get(`${path}/pre_orders`)).returned);
  await driver.carry(orders[1], 'pickup_done');
  await driver.carry(orders[0], 'delivery_arrived');
  await driver.report(orders[0], { order_status: 'on_hold', text: 'Nobody home' });
  expect(await get(`/runs/${run.id}`)).toMatchObject({ drop_count: 2, drops_done: 1 });
  await server.pass(60);
  await driver.carry(orders[1]);
  expect(await drops(run)).toMatchObject([{ failed: true }, { failed: false }]);
  expect(await returned()).toEqual([]);
  await driver.report(orders[0], { event_type: 'returned' });
  expect(await returned()).toEqual([orders[0].id]);
  await post(`${path}/scan`, { barcode: orders[0].number });
  expect(await returned()).toEqual([]);
});

test('a late order joins the cheapest route, and a stranded driver’s stops go to another', async () => {
  const { firm, orders } = await depot(3);
  const [one, two] = [await firm.driver(), await firm.driver()];
  const northern = await scannedRun(firm, orders, one);
  const southern = await scannedRun(firm, [await firm.order({ location: north(-2000) })], two);
  const late = await firm.order({ location: north(-1000) });
  expect((await get(`/orders/${late.id}/runs`)).map(({ run_id }) => run_id)).toEqual([
    southern.id,
    northern.id,
  ]);
  await post('/stops', { run_id: southern.id, order: { id: late.id } });
  for (const order of orders) await one.carry(order, 'pickup_done');
  await one.carry(orders[0]);
  const open = idsOf((await drops(northern)).slice(1)).reverse();
  const seen_stop_ids = open.toReversed();
  await server.admin.put(`/runs/${northern.id}/sequence`, { stop_ids: open, seen_stop_ids });
  const overtaken = await server.admin.send('PUT', `/runs/${northern.id}/sequence`, {
    stop_ids: seen_stop_ids,
    seen_stop_ids,
  });
  expect(overtaken.body).toMatchObject({
    code: 'board_route_changed',
    message: expect.stringContaining('Ada Admin'),
  });
  await server.admin.put(`/runs/${northern.id}/sequence`, { stop_ids: open });
  expect(idsOf(await drops(northern)).slice(1)).toEqual(open);
  await server.admin.put(`/runs/${northern.id}/sequence`, {});
  await post(`/runs/${northern.id}/hand_over`, { user_ids: [two.id] });
  expect(await drops(northern)).toMatchObject([{ order_id: orders[0].id }]);
  expect(await drops(southern)).toHaveLength(4);
  expect((await two.carry(orders[2])).status).toBe('delivery_done');
});

test('a shared warehouse takes in another company’s parcel on one run and sends it out on another', async () => {
  const { firm, orders, path, flush } = await depot(1, { shared: true });
  const company = await post('/companies', {
    company: { name: 'Florist', city_id: firm.city.id, postal_code: 'NP20 1FX' },
  });
  const book = (more) => post('/orders', { ...firm.orderBody(more), company_id: company.id });
  const direct = await book();
  const pickup = { address_line_1: '3 Rose Lane', location: north(-800) };
  const collected = await book({ place_id: null, pickup, assign_policy: 'manual' });
  const driver = await firm.driver();
  await server.admin.put(`/orders/${collected.id}`, { order: { user_id: driver.id } });
  await post(`${path}/send_through`, { order_ids: [collected.id] });
  const { run_id } = await driver.carry(collected, 'pickup_done');
  expect(await driver.get(`${MOBILE}/stops`)).toMatchObject([{ kind: 'return', location: CENTRE }]);
  expect((await post(`${path}/scan`, { barcode: `${collected.number}-1` })).status).toBe('queued');
  expect((await get(`/runs/${run_id}`)).status).toBe('completed');
  const { runs } = await flush();
  expect(runs[0].order_ids.toSorted()).toEqual(idsOf([...orders, direct, collected]).sort());
  await post(`/runs/${runs[0].id}/assign`, { user_id: driver.id });
  expect((await driver.carry(collected)).status).toBe('delivery_done');
});

test('an order that is bound for a warehouse again leaves no drop-off with the driver who had set off for it', async () => {
  const { firm, path } = await depot(0);
  const [first, second] = [await firm.driver(), await firm.driver()];
  const pickup = { address_line_1: '3 Rose Lane', location: north(-800) };
  const kindsOf = async (driver) => (await driver.get(`${MOBILE}/stops`)).map(({ kind }) => kind);
  const order = await firm.orderAt('pickup_done', first, { place_id: null, pickup });
  await post(`${path}/send_through`, { order_ids: [order.id] });
  await first.report(order, { order_status: 'delivery_started' });
  await first.report(order, { order_status: 'pickup_done' });
  expect(await kindsOf(first)).toEqual(['return']);

  await first.report(order, { order_status: 'delivery_started' });
  await server.admin.put(`/orders/${order.id}/hand_over`, { user_id: second.id });
  expect([await kindsOf(first), await kindsOf(second)]).toEqual([[], ['pickup', 'return']]);
});

test('an order that was cancelled before a merge is reset to where its parcels went', async () => {
  const { firm, orders } = await depot(1);
  const [{ id }] = orders;
  const target = await post('/places', {
    place: {
      company_id: firm.company.id,
      name: 'New depot',
      address_line_1: '2 Dock Road',
      postal_code: 'NP20 1FX',
      location: north(-500),
      warehouse: true,
    },
  });
  await server.admin.put(`/orders/${id}/cancel`, {});
  await post('/warehouses/merge', {
    original_warehouse_id: firm.place.id,
    target_warehouse_id: target.id,
    delete_original: true,
  });
  await server.admin.put(`/orders/${id}/force_queued`);
  expect((await get(`/orders/${id}/parts`)).parcels).toMatchObject([{ holder_place_id: target.id }]);
  expect(idsOf((await get(`/warehouses/${target.id}/pre_orders`)).orders)).toEqual([id]);
});

test('a warehouse with parcels is not deleted, but merged', async () => {
  const { firm, orders } = await depot(2);
  const run = await scannedRun(firm, [orders[0]]);
  const place = {
    company_id: firm.company.id,
    name: 'Yard',
    address_line_1: '2 Dock Way',
    postal_code: 'NP20 2NP',
    location: north(90),
    warehouse: true,
  };
  const target = await post('/places', { place });
  expect(await refusal('DELETE', `/places/${firm.place.id}`)).toBe('warehouse_in_use');
  await post('/warehouses/merge', {
    original_warehouse_id: firm.place.id,
    target_warehouse_id: target.id,
    delete_original: true,
  });
  expect(await read(orders[0])).toMatchObject({ place_id: target.id, pickup_address: '2 Dock Way' });
  expect((await get(`/runs/${run.id}`)).place_id).toBe(target.id);
  expect(idsOf((await get(`/warehouses/${target.id}/pre_orders`)).orders)).toEqual([orders[1].id]);
  expect(idsOf(await server.admin.list('places', { company_id: firm.company.id }))).toEqual([target.id]);
});

test('labels take a page each or four to a sheet, and the manifest one page', async () => {
  const { firm, orders } = await depot(4);
  const odd = await firm.order({ last_name: 'Łęcka', parcels: [{ barcode: 'PÄCKCHEN-1' }] });
  const run = await scannedRun(firm, orders);
  await post('/stops', { run_id: run.id, order: odd.id });
  const pages = async (path) => (await get(`/runs/${run.id}/${path}`)).match(/\/Type \/Page\n/g).length;
  expect([await pages('labels'), await pages('labels?paper=a4'), await pages('manifest')]).toEqual([5, 2, 1]);
});

test('two settings close pre-orders and routes to controllers', async () => {
  const { firm, orders, path } = await depot(1);
  const controller = await firm.staff('controller');
  const statuses = () =>
    Promise.all(
      [`${path}/pre_orders`, `/orders/${orders[0].id}`, '/runs'].map(
        async (each) => (await controller.send('GET', each)).status,
      ),
    );
  const close = (code) =>
    server.admin.put(`/object_settings/global.0.${code}`, { object_setting: { value: false } });
  expect(await statuses()).toEqual([200, 200, 200]);
  await close('controllers_see_pre_orders');
  expect(await statuses()).toEqual([403, 404, 200]);
  await close('controllers_see_routes');
  expect(await statuses()).toEqual([403, 404, 403]);
});

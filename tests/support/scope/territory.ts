import { sql } from 'kysely';
import { bookShopOrders } from '../../../server/modules/booking/shops/bookShopOrders.ts';
import { MOBILE } from '../firm.ts';
import { PNG, square } from '../samples.ts';
import { send } from '../shops/standInShop.ts';
import { wooOrder, wooWebhook } from '../shops/woo.ts';
import { writeToOffice } from '../talk.ts';
import { sendCheck, sendCheckPicture } from '../vehicles.ts';

/** In every text of the other side's records. */
export const MARK = 'Zqxv';
const FOREIGN_ID = /\b777\d{6}\b/g;

/** What a text gives away of the other side, beyond what `asked` already held. */
export const tracesIn = (text, asked = '') =>
  [...(text.match(FOREIGN_ID) ?? []), ...(text.match(new RegExp(`${MARK}[\\w -]*`, 'gi')) ?? [])].filter(
    (trace) => !asked.includes(trace),
  );

/** The rows that `build` makes get ids that no other has, so that they can be recognised anywhere. */
export async function withForeignIds(db, build) {
  const { rows } = await sql`select sequencename as name, coalesce(last_value, 1) as was from pg_sequences
    where schemaname = 'public' and sequencename like '%id_seq'`.execute(db);
  for (const [index, { name }] of rows.entries())
    await sql`select setval(${name}, ${777_000_000 + index * 10_000})`.execute(db);
  const built = await build();
  for (const { name, was } of rows) await sql`select setval(${name}, ${was})`.execute(db);
  return built;
}

export const DAY = '2027-01-12';

/** A merchant's records at one of its sites. Gives their ids by table. */
export async function addTrade({ admin, app }, firm, { name, centre, company, driver }) {
  const add = async (table, key, fields) => (await admin.post(`/${table}`, { [key]: fields })).id;
  const address = { address_line_1: `1 ${name} Road`, postal_code: 'NP20 2PW', location: centre };
  const person = { first_name: name, last_name: name, email: `${name}@example.com`, ...address };
  const company_id = company.id;
  const site = { ...address, name, company_id };
  const ids = {
    places: await add('places', 'place', site),
    warehouses: await add('places', 'place', { ...site, warehouse: true }),
    customers: await add('customers', 'customer', {
      ...person,
      company_id,
      mobile: '07700 900555',
      payment_mode: 'cash',
    }),
  };
  const order = {
    ...person,
    place_id: ids.places,
    customer_id: ids.customers,
    assign_policy: 'manual',
    cash_due: 100,
  };
  const book = (more) => admin.post('/orders', { company_id, order: { ...order, ...more } });

  const carried = await book({ parcels: [{ barcode: `${name}-${company_id}` }, {}] });
  await admin.put(`/orders/${carried.id}`, { order: { user_id: driver.id }, force: true });
  await driver.carry(carried, 'delivery_arrived');
  const proof = await driver.prove(carried, 'delivery', { kind: 'picture', file: new Blob([PNG]) });
  await admin.post(`/orders/${carried.id}/messages`, { message: { text: name } });
  const waiting = await book({ place_id: ids.warehouses, assign_policy: 'queued' });
  const offered = await book();
  await admin.put(`/orders/${offered.id}/enable_marketplace`);
  const file = `Ref,Name,Tel,Address,Lat,Lng\n${name},${name},07700900111,2 ${name} Road,${centre.lat},${centre.lng}`;
  const { jobs, parcels } = await admin.get(`/orders/${carried.id}/parts`);
  const { run_id } = await admin.get(`/orders/${carried.id}`);

  const shop = await admin.post(`/companies/${company_id}/shops`, {
    shop: { kind: 'woocommerce', place_id: ids.places, name, secret: name },
  });
  const unpaid = wooOrder(1, `${DAY}T09:00:00`, { status: 'pending', shipping: { first_name: name } });
  await send(wooWebhook(shop.webhook_url, name, 'order.created', unpaid));
  await bookShopOrders(app);

  return {
    ...ids,
    shops: shop.id,
    shop_orders: (await admin.get(`/shops/${shop.id}/orders`))[0].id,
    orders: carried.id,
    waiting: waiting.id,
    offered: offered.id,
    barcode: parcels[0].barcode,
    parcels: parcels[0].id,
    jobs: jobs.at(-1).id,
    proofs: proof.body.id,
    live_run: run_id,
    stops: (await admin.get(`/runs/${run_id}/stops`)).at(-1).id,
    runs: await add('runs', 'run', { place_id: ids.warehouses, route_alias: name }),
    tickets: await add('tickets', 'ticket', { order_id: carried.id, subject: name }),
    imports: (
      await admin.post(`/orders/import?place_id=${ids.warehouses}`, file, { 'content-type': 'text/csv' })
    ).id,
    standing_orders: await add('standing_orders', 'standing_order', {
      ...order,
      name,
      company_id,
      job_time: '23:00',
      weekdays: ['sun'],
    }),
    cities: firm.city.id,
  };
}

/** A service area of the firm's city, with a merchant, staff and work of its own, and a record of every kind. */
export async function addTerritory(server, firm, name, centre, hookUrl) {
  const { admin, app } = server;
  const add = (table, key, fields) => admin.post(`/${table}`, { [key]: fields });
  const city_id = firm.city.id;
  const area = await add('service_areas', 'service_area', { name, city_id, coordinates: square(centre) });
  const wayPoint = await add('way_points', 'way_point', { name, city_id, location: centre });
  const company = await add('companies', 'company', {
    name,
    city_id,
    postal_code: 'NP20 1FX',
    delivery_fee: 500,
    way_point_ids: [wayPoint.id],
    middleware_url: hookUrl,
  });
  const named = (role) => ({ first_name: name, email: `${name}.${role}@example.com` });
  const inArea = { service_area_ids: [area.id] };
  const people = { driver: await firm.driver({ ...named('driver'), ...inArea, at: centre }) };
  for (const role of ['manager', 'controller'])
    people[role] = await firm.staff(role, { ...named(role), ...inArea });
  for (const role of ['dispatcher', 'observer']) people[role] = await firm.staff(role, named(role), company);
  const { driver, manager, dispatcher } = people;

  const trade = await addTrade(server, firm, { name, centre, company, driver });
  const done = await admin.post('/orders', {
    ...firm.orderBody({
      place_id: trade.places,
      first_name: name,
      location: centre,
      assign_policy: 'manual',
    }),
    company_id: company.id,
  });
  await admin.put(`/orders/${done.id}/complete`);
  const round = await add('runs', 'run', { place_id: trade.warehouses });
  await admin.post('/stops', {
    run_id: round.id,
    order: { first_name: name, phone: '07700900111', address_line_1: `3 ${name} Road`, location: centre },
  });
  await admin.post(`/runs/${round.id}/invite`, { user_id: driver.id });
  const key = await admin.post(`/companies/${company.id}/api_keys`, { api_key: { name } });
  await manager.post('/tickets', { ticket: { subject: name } });
  await add('order_resolutions', 'order_resolution', {
    reason: name,
    type: 'fail',
    company_ids: [company.id],
  });
  await admin.post(`/users/${driver.id}/cash_handins`, { cash_handin: { amount: 1, currency: 'GBP' } });
  const conflict = { employee_id: name, user_id: driver.id, kind: 'left', fingerprint: name };
  const id = async (table, key, fields) => (await add(table, key, fields)).id;
  const vehicle = await id('vehicles', 'vehicle', { plate: name, user_id: driver.id });
  const check = await sendCheck(driver, { id: vehicle }, { client_id: name, faults: ['body'], note: name });
  await sendCheckPicture(driver, name);
  await writeToOffice(driver, { text: name, file: PNG });

  const ids = {
    ...trade,
    vehicle_checks: check.body.id,
    pictures: (await admin.get(`/vehicle_checks/${check.body.id}`)).picture_ids[0],
    messages: (await driver.get(`${MOBILE}/messages`)).messages[0].id,
    vehicles: vehicle,
    documents: await id('documents', 'document', {
      vehicle_id: vehicle,
      kind: 'insurance',
      reference: name,
      expires_on: '2099-01-01',
    }),
    service_areas: area.id,
    way_points: wayPoint.id,
    companies: company.id,
    users: driver.id,
    clerk: dispatcher.id,
    manager: manager.id,
    user_permissions: dispatcher.permissions[0].id,
    sessions: (await people.observer.get('/me/sessions'))[0].id,
    api_keys: key.id,
    invitations: (await driver.get(`${MOBILE}/invitations`))[0].id,
    webhooks: (await admin.get(`/companies/${company.id}/webhooks`))[0].id,
    import_conflicts: (
      await app.db.insertInto('bamboo_conflicts').values(conflict).returning('id').execute()
    )[0].id,
    shifts: await id('shifts', 'shift', {
      user_id: driver.id,
      way_point_id: wayPoint.id,
      starts_at: `${DAY}T09:00`,
      ends_at: `${DAY}T17:00`,
    }),
    warnings: await id('warnings', 'warning', { user_id: driver.id, message: name }),
    notifications: await id('notifications', 'notification', { user_id: manager.id, message: name }),
    rate_cards: await id('rate_cards', 'rate_card', { name, city_id, company_id: company.id }),
    order_resolutions: await id('order_resolutions', 'order_resolution', {
      reason: name,
      type: 'cancel',
      company_ids: [company.id],
    }),
    statements: await id('statements', 'statement', {
      party: 'company',
      party_id: company.id,
      from: DAY,
      to: DAY,
    }),
  };
  ids.payments = await id('payments', 'payment', { statement_id: ids.statements, amount: 100, note: name });
  // The driver has earned nothing yet, so their payslip is a copy of the invoice.
  const { id: _, ...invoice } = await app.db
    .selectFrom('statements')
    .selectAll()
    .where('id', '=', ids.statements)
    .executeTakeFirstOrThrow();
  const payslip = {
    ...invoice,
    party: 'driver',
    kind: 'payslip',
    number: `D-${name}`,
    company_id: null,
    user_id: driver.id,
    taxes: '[]',
    sender: null,
    pay_token: undefined,
  };
  ids.payslips = (await app.db.insertInto('statements').values(payslip).returning('id').execute())[0].id;
  const run = { party: 'company', city_id, from: DAY, to: DAY, wait: false };
  ids.billing_runs = (await admin.post('/statements/any/run', run)).id;
  await admin.put(`/billing_runs/${ids.billing_runs}/stop`);
  ids.accounts_exports = await id('accounts_exports', 'accounts_export', { city_id, format: 'xero' });
  return { ids, centre, people: { ...people, key: server.as(key.token) } };
}

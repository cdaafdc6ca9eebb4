import { expect, test } from 'vitest';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const { lat, lng } = north(1000);
const path = ({ city }, kind, tail = '') => `/${kind}/import${tail}?city_id=${city.id}`;
const faultsOf = ({ errors }) => errors.map(({ row, field }) => `${row} ${field}`);

function form(text, choices) {
  const body = new FormData();
  body.set('choices', JSON.stringify(choices));
  body.set('file', new Blob([text]), 'list.csv');
  return body;
}

const FILES = {
  companies: 'Name,Contact,Postcode,Delivery fee,Terms\nUsk Bakery,Mo,np20 1fx,£4.50,Net 30',
  places: `Standort;Firma;Adresse;PLZ;Lat;Lng;Lager\nOvens;usk bakery;1 Quay Street;NP20 1FX;${lat};${lng};ja`,
  drivers: 'Driver,Email,Mobile,Vehicle\nDai Rees,Dai@Example.com,07700 900501,Electric cargo bike',
  vehicles: 'Immatriculation;Type;Livreur;Charge utile (kg)\nCU27 ABC;Fourgon;Dai Rees;850,5',
  customers:
    'Nome;Cognome;Email;Cellulare;CAP;Azienda\nEva;Pugh;eva@example.com;07700900502;NP20 2PW;Usk Bakery',
  standing_orders: `Site,Name,Tel,Address,Lat,Lng,Days,Slot,Cash\nOvens,Eva Pugh,07700900502,2 Park Road,${north(2000).lat},${lng},"Mon, Thu",1-3pm,6`,
};

test('a firm moves in by six files that name each other, and sending them twice adds nothing', async () => {
  const firm = await server.firm();
  const made = {};
  for (const [kind, file] of Object.entries(FILES)) {
    const preview = await server.admin.post(path(firm, kind, '/preview'), file);
    expect(preview.rows, kind).toMatchObject([{ errors: [], known: false }]);
    const both = await Promise.all([1, 2].map(() => server.admin.post(path(firm, kind), file)));
    expect(both.map(({ created, skipped, errors }) => [created, skipped, errors]).sort(), kind).toEqual([
      [0, 1, []],
      [1, 0, []],
    ]);
    const [{ id }] = both.flatMap(({ records }) => records);
    made[kind] = await server.admin.get(`/${kind === 'drivers' ? 'users' : kind}/${id}`);
    // Saved again, so that only what it says can tell that it is the same.
    const resaved = file.replace('\n', /;/.test(file) ? ';X\n' : ',X\n').concat(/;/.test(file) ? ';1' : ',1');
    expect(await server.admin.post(path(firm, kind), resaved), kind).toMatchObject({
      created: 0,
      skipped: 1,
    });
  }
  const company_id = made.companies.id;
  expect(made).toMatchObject({
    companies: { name: 'Usk Bakery', postal_code: 'NP20 1FX', delivery_fee: 450, payment_terms_days: 30 },
    places: { name: 'Ovens', company_id, warehouse: true, location: { lat, lng } },
    drivers: {
      user_type: 'driver',
      email: 'dai@example.com',
      mobile: '+447700900501',
      transport_type: 'cargo_bike',
    },
    vehicles: { transport_type: 'van', user_id: made.drivers.id, capacity: 850_500 },
    customers: { first_name: 'Eva', last_name: 'Pugh', company_id, payment_mode: 'account' },
    standing_orders: {
      ...{ company_id, place_id: made.places.id, weekdays: ['mon', 'thu'], cash_due: 600 },
      ...{ job_time: '13:00', window_start_time: '13:00', window_end_time: '15:00' },
    },
  });
  expect((await server.admin.list('orders', { company_id })).length).toBeGreaterThan(0);

  const { short_code } = await server.admin.post(`/users/${made.drivers.id}/sign_in_code`);
  const signIn = await fetch(`${server.url}/api/mobile/v1/sessions/code`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ code: short_code }),
  });
  expect((await signIn.json()).app_token).toBeTruthy();
});

test('each bad row is named on its cell, by the entity’s own rules too, and the rest are stored', async () => {
  const firm = await server.firm();
  const drivers = `Name,Email,Phone,IBAN,Status
Al One,al1@example.com,07700900511,,
Al Two,AL1@example.com,07700900512,,
Al Three,al3@example.com,12,,
Al Four,al4@example.com,07700900514,GB00WEST12345698765432,
Al Five,al5@example.com,07700900515,,Left`;
  const expected = ['3 email', '4 phone', '5 bank_account'];
  const { rows } = await server.admin.post(path(firm, 'drivers', '/preview'), drivers);
  expect(rows.flatMap(faultsOf)).toEqual(expected);
  expect(await server.admin.post(path(firm, 'drivers', '/bad_rows'), drivers)).toContain('Al Three');
  const result = await server.admin.post(path(firm, 'drivers'), drivers);
  expect([result.created, result.skipped, faultsOf(result)]).toEqual([1, 1, expected]);

  const sites = `Name,Company,Address,Postcode\nA,Nobody Ltd,1 Quay Street,NP20 1FX\nB,${firm.company.name},1 Nowhere Way,ZZ1 1ZZ`;
  expect(faultsOf(await server.admin.post(path(firm, 'places'), sites))).toEqual(['2 company', '3 location']);
});

test('a row that was mended in the preview is not added again, until its record is deleted', async () => {
  const firm = await server.firm();
  const file = 'Name,Postcode\nMisspelt Ltd,\n';
  const fixes = { 2: { company: 'Spelt Ltd', postal_code: 'NP20 1AA' } };
  const { records } = await server.admin.post(path(firm, 'companies'), form(file, { fixes }));
  expect(await server.admin.post(path(firm, 'companies'), file)).toMatchObject({
    created: 0,
    skipped: 1,
    errors: [],
  });
  await server.admin.send('DELETE', `/companies/${records[0].id}`);
  expect((await server.admin.post(path(firm, 'companies'), form(file, { fixes }))).created).toBe(1);
});

test('a repeated Idempotency-Key gets the first reply, and stores no other file', async () => {
  const firm = await server.firm();
  const send = (plate) =>
    server.admin.send('POST', path(firm, 'vehicles'), `Plate\n${plate}`, { 'idempotency-key': 'once' });
  const [first, second] = await Promise.all([send('K1'), send('K1')]);
  expect([first.body.created, second.body]).toEqual([1, first.body]);
  expect((await send('K2')).body.code).toBe('key_reused');
  expect(await server.admin.list('vehicles', { city_id: firm.city.id })).toHaveLength(1);
});

test('a merchant imports standing orders for its own sites, and nothing else', async () => {
  const [firm, other] = [await server.firm(), await server.firm({ place: { name: 'Theirs' } })];
  const clerk = await firm.staff('dispatcher');
  const file =
    'Site,Tel,Address,Days,Time\n,07700900502,2 Park Road,Fri,09:00\nTheirs,07700900502,3 Park Road,Fri,09:00';
  const result = await clerk.post(path(firm, 'standing_orders'), file);
  expect([result.created, faultsOf(result)]).toEqual([1, ['3 site']]);
  expect((await clerk.send('POST', path(other, 'standing_orders'), file)).status).toBe(422);
  expect((await clerk.send('POST', path(firm, 'drivers'), FILES.drivers)).status).toBe(403);
});

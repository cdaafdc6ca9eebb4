import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { sql } from 'kysely';
import { beforeAll, describe, expect, test } from 'vitest';
import { fieldsOf } from '../../../domain/entities/entity.ts';
import { entityNamed } from '../../../domain/entities/index.ts';
import { idsOf } from '../../support/client.ts';
import { SAMPLES } from '../../support/samples.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const query = (parts) =>
  new URLSearchParams(Object.entries(parts).map(([name, value]) => [name, JSON.stringify(value)]));
const csvOf = async (path, headers) =>
  parse(await server.admin.get(path, undefined, headers), {
    bom: true,
    columns: true,
    delimiter: headers ? ';' : ',',
  });

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    '',
    ' ',
    '\0',
    '\ud800',
    'x'.repeat(10_001),
    '__proto__',
    "'; drop table cities; --",
    -1,
    0.5,
    2 ** 31,
    2 ** 53,
    [],
    [0],
    [null],
    [2 ** 31 - 1],
    { lat: 91, lng: 0 },
    '2027-02-30',
  ),
);

describe.each(Object.keys(SAMPLES))('%s', (name) => {
  const entity = entityNamed(name);
  const [title] = entity.title;
  const body = (fields) => ({ [entity.bodyKey]: fields });
  let sample;
  beforeAll(async () => {
    if (server.admin) sample = SAMPLES[name](await server.firm(), await server.firm());
  });

  test('are created, read, searched, filtered, sorted, exported, updated and deleted', async () => {
    const { admin } = server;
    const first = await admin.post(`/${name}`, body({ ...sample.first, [title]: 'Zéphyr quux' }));
    const second = await admin.post(`/${name}`, body({ ...sample.second, [title]: 'alder quux' }));
    expect(await admin.get(`/${name}/${first.id}`)).toMatchObject({
      ...sample.first,
      [title]: 'Zéphyr quux',
      version: 1,
    });

    expect(idsOf(await admin.list(name, { q: 'ZEPHYR' }))).toEqual([first.id]);
    expect(idsOf(await admin.list(name, { q: 'quux', [sample.by]: sample.second[sample.by] }))).toEqual([
      second.id,
    ]);
    const sorted = (way, range = [0, 24]) =>
      admin.send('GET', `/${name}?${query({ filter: { q: 'quux' }, sort: [title, way], range })}`);
    expect(idsOf((await sorted('ASC')).body)).toEqual([second.id, first.id]);
    expect(idsOf((await sorted('DESC')).body)).toEqual([first.id, second.id]);
    expect((await sorted('ASC', [1, 1])).headers.get('content-range')).toBe(`${name} 1-1/2`);
    const rows = await csvOf(`/${name}/export?${query({ filter: { q: 'quux' }, sort: [title, 'ASC'] })}`);
    expect(rows.map((row) => Object.values(row)[1])).toEqual(['alder quux', 'Zéphyr quux']);
    expect(Object.keys(rows[0]).filter((heading) => heading.includes('_'))).toEqual([]);

    const changed = await admin.put(`/${name}/${first.id}`, body({ [title]: 'Birch', version: 1 }));
    expect(changed).toMatchObject({ ...sample.first, [title]: 'Birch', version: 2 });
    const stale = await admin.send('PUT', `/${name}/${first.id}`, body({ [title]: 'Cedar', version: 1 }));
    expect([stale.status, stale.body.code]).toEqual([409, 'stale']);
    expect(await admin.get(`/${name}/${first.id}/history`)).toMatchObject([
      {
        action: 'updated',
        actor_name: 'Ada Admin',
        created_at: server.now(),
        changes: { [title]: { before: 'Zéphyr quux', after: 'Birch' } },
      },
      { action: 'created' },
    ]);

    for (const { id } of [first, second]) await admin.delete(`/${name}/${id}`);
    expect((await admin.send('GET', `/${name}/${first.id}`)).status).toBe(404);
    expect(await admin.list(name, { q: 'quux' })).toEqual([]);
  });

  test('name each required field that is missing', async () => {
    const { status, body: refusal } = await server.admin.send('POST', `/${name}`, body({}));
    const required = fieldsOf(entity.writable).filter((field) => field.required);
    expect(status).toBe(422);
    expect(refusal.errors).toEqual(Object.fromEntries(required.map((field) => [field.name, 'Required'])));
  });

  test('never answer bad input with 500, and store nothing of what they refuse', async () => {
    const valid = { ...sample.first, [title]: 'Sound' };
    const { id } = await server.admin.post(`/${name}`, body(valid));
    const stored = async () =>
      (
        await sql`select count(*) as rows, sum(version)::int as versions, (select count(*) from audit_entries) as entries from ${sql.table(name)}`.execute(
          server.app.db,
        )
      ).rows;
    const anyField = fc.constantFrom(...Object.keys(entity.writable));

    const property = fc.asyncProperty(anyField, oddValue, fc.boolean(), async (field, value, isNew) => {
      const before = await stored();
      const reply = await (isNew
        ? server.admin.send('POST', `/${name}`, body({ ...valid, [field]: value }))
        : server.admin.send('PUT', `/${name}/${id}`, body({ [field]: value })));
      expect([200, 201, 400, 422]).toContain(reply.status);
      if (reply.status === 422) expect(Object.keys(reply.body.errors)).not.toEqual([]);
      if (reply.status >= 400) expect(await stored()).toEqual(before);

      const filter = isNew ? { [field]: value } : { any_of: [{ [field]: value }] };
      expect([200, 422]).toContain(
        (await server.admin.send('GET', `/${name}?${query({ filter, sort: [field, 'ASC'] })}`)).status,
      );
    });
    await fc.assert(property, { seed: 20_270_112, numRuns: 25 });
  });
});

describe('deleting', () => {
  test('archives what orders refer to: it leaves lists and pickers, and history still reads', async () => {
    const { admin } = server;
    const { company, place, order } = await server.firm();
    const { id } = await order({ assign_policy: 'manual' });
    await admin.put(`/orders/${id}/cancel`, {});
    await admin.delete(`/companies/${company.id}`);

    for (const [name, record] of [
      ['companies', company],
      ['places', place],
    ]) {
      expect((await admin.get(`/${name}/${record.id}`)).archived_at).toBe(server.now());
      expect(idsOf(await admin.list(name))).not.toContain(record.id);
      expect(idsOf(await admin.list(`choices/${name}`))).not.toContain(record.id);
      expect((await admin.get(`/${name}/${record.id}/history`))[0].action).toBe('archived');
    }
    expect(await admin.get(`/orders/${id}`)).toMatchObject({
      company_name: company.name,
      place_name: place.name,
    });
    expect((await admin.send('PUT', `/places/${place.id}`, { place: { name: 'Back' } })).status).toBe(404);
  });

  test('is refused while another record cannot do without it', async () => {
    const { city } = await server.firm();
    const { status, body } = await server.admin.send('DELETE', `/cities/${city.id}`);
    expect([status, body.message]).toEqual([409, 'Still in use. Companies: 1']);
  });

  test('takes it out of the records that can, and their logs say so', async () => {
    const { admin } = server;
    const bag = await admin.post('/exceptions', { exception: { name: 'Bag' } });
    const group = await admin.post('/exception_groups', {
      exception_group: { name: 'Kit', description: 'All', exception_ids: [bag.id] },
    });
    await admin.delete(`/exceptions/${bag.id}`);
    expect((await admin.get(`/exception_groups/${group.id}`)).exception_ids).toEqual([]);
    expect((await admin.get(`/exception_groups/${group.id}/history`))[0].changes).toEqual({
      exception_ids: { before: [bag.id], after: [] },
    });
  });
});

describe('an export', () => {
  test('holds names, labels, major units and local times, in the reader’s language', async () => {
    const { city, company, place } = await server.firm({
      city: { time_zone: 'Europe/Berlin' },
      company: { delivery_fee: 450, middleware_token: 'hush' },
    });
    const path = `/companies/export?${query({ filter: { id: company.id } })}`;
    const [row] = await csvOf(path);
    expect(row).toMatchObject({
      City: city.name,
      'Delivery fee (GBP)': '4.5',
      'Dispatch policy': 'Multi: may be batched',
      Created: '2027-01-12 11:00',
    });
    expect(JSON.stringify(row)).not.toContain('hush');
    expect((await csvOf(path, { 'accept-language': 'de' }))[0].Stadt).toBe(city.name);
    expect((await csvOf(`/places/export?${query({ filter: { id: place.id } })}`))[0]).toMatchObject({
      'Location (lng)': '-2.998',
      Warehouse: 'No',
    });
  });

  test.each(['=1+1', '+1', '-1', '@SUM(A1)', '=A1,"b"\nc'])(
    'keeps %j as text in a spreadsheet',
    async (name) => {
      const { id } = await server.admin.post('/exceptions', { exception: { name } });
      expect((await csvOf(`/exceptions/export?${query({ filter: { id } })}`))[0].Name).toBe(`'${name}`);
    },
  );

  test.each(['users', 'shifts', 'orders', 'runs'])(
    'of %s has a row for each in the list, under plain headings',
    async (name) => {
      const firm = await server.firm();
      const driver = await firm.driver();
      await firm.orderAt('order_arrived', driver);
      await server.admin.post('/shifts', {
        shift: { user_id: driver.id, starts_at: '2027-01-13T09:00Z', ends_at: '2027-01-13T17:00Z' },
      });
      const rows = await csvOf(`/${name}/export`);
      expect(rows.map(({ Id }) => Number(Id))).toEqual(idsOf(await server.admin.list(name)));
      expect(rows.at(-1)[name === 'users' ? 'Last name' : 'Driver']).toContain(driver.last_name);
      expect(Object.keys(rows[0]).filter((heading) => /^[a-z]/.test(heading))).toEqual([]);
    },
  );

  test('holds only what its reader may see', async () => {
    const [mine, theirs] = [await server.firm(), await server.firm()];
    const driver = await mine.driver({ last_name: 'Wheeler' });
    const seen = await mine.orderAt('order_arrived', driver);
    const unseen = await theirs.order({ assign_policy: 'manual' });
    const observer = await mine.staff('observer');
    const csv = await observer.get('/orders/export');
    expect(csv).toContain(seen.number);
    expect(csv).not.toMatch(new RegExp(`${unseen.number}|Wheeler`));
    expect((await observer.send('GET', '/customers/export')).status).toBe(403);
  });
});

test('the log says that a secret changed and never to what, and skips a save that changed nothing', async () => {
  const { company } = await server.firm();
  await server.admin.put(`/companies/${company.id}`, { company: { middleware_token: 'hush' } });
  await server.admin.put(`/companies/${company.id}`, { company: { name: company.name } });
  const log = await server.admin.get(`/companies/${company.id}/history`);
  expect(log.map(({ action }) => action)).toEqual(['updated', 'created']);
  expect(Object.keys(log[0].changes)).toEqual(['middleware_token']);
  expect(JSON.stringify(log)).not.toContain('hush');
});

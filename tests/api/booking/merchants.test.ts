import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { KEY_SCOPES, scopesFor } from '../../../domain/access/apiKeys.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { findProgram } from '../../support/programs.ts';
import { useServer } from '../../support/server.ts';
import { subscribe } from '../../support/subscribe.ts';

const server = useServer({ now: '2027-03-23T10:00:00.000Z' });

async function keyFor({ company }, scopes) {
  const key = await server.admin.post(`/companies/${company.id}/api_keys`, {
    api_key: { name: 'Shop', scopes },
  });
  return { ...key, ...server.as(key.token) };
}

// First, as the page's ids are those of an empty store.
test('the manual’s examples take a merchant from key to delivered order', async ({ skip }) => {
  skip(!findProgram('curl'), 'curl is not on PATH');
  const firm = await server.firm();
  const page = readFileSync(new URL('../../../docs/api.md', import.meta.url), 'utf8');
  const examples = [...page.matchAll(/```sh\n([^`]+)```\s+```json\n([^`]+)```/g)];
  const env = { PATH: process.env.PATH, WAYBILL: server.url, TOKEN: server.admin.token };
  expect(examples).toHaveLength(7);
  for (const [, command, reply] of examples) {
    if (reply.includes('delivery_done')) {
      const driver = await firm.driver();
      await server.pass();
      await driver.post(`${MOBILE}/invitations/${(await driver.invitations())[0].id}/accept`);
      await driver.carry({ id: 1 });
    }
    const answer = JSON.parse((await promisify(execFile)('sh', ['-c', command], { env })).stdout);
    expect(answer, command).toMatchObject(
      JSON.parse(reply, (_, value) => (value === '…' ? expect.any(String) : value)),
    );
    env.KEY ??= answer.token;
    env.ID ??= answer.results?.[0].id;
  }
  expect(
    (await server.as(env.KEY).send('GET', '/orders/1/proof_of_delivery')).headers.get('content-type'),
  ).toContain('pdf');
});

describe('an API key', () => {
  test('is shown once, stored nowhere, notes its last use, and ends when revoked', async () => {
    const firm = await server.firm();
    const path = `/companies/${firm.company.id}/api_keys`;
    const { id, token } = await server.admin.post(
      path,
      { api_key: { name: 'Shop' } },
      { 'idempotency-key': 'k' },
    );
    expect(await server.admin.get(path)).toMatchObject([{ last_used_at: null, scopes: KEY_SCOPES }]);
    await server.as(token).get('/orders');
    expect(await server.admin.get(path)).toMatchObject([{ last_used_at: server.now() }]);
    for (const table of ['api_keys', 'idempotency_keys', 'audit_entries'])
      expect(JSON.stringify(await server.app.db.selectFrom(table).selectAll().execute())).not.toContain(
        token,
      );
    await server.admin.delete(`${path}/${id}`);
    expect((await server.as(token).send('GET', '/orders')).status).toBe(401);
  });

  test('opens the routes of its scopes, and no other', async () => {
    const firm = await server.firm();
    const guarded = server.http.accessRules.filter(
      ({ method, access }) => method !== 'HEAD' && access !== 'public',
    );
    for (const scope of KEY_SCOPES) {
      const key = await keyFor(firm, [scope]);
      // One scope is enough to show that the routes of none are closed.
      for (const { method, url } of guarded.filter(
        (each) => scope === 'book' || scopesFor(each.method, each.url).length,
      )) {
        const { status } = await key.send(
          method,
          url.replace(/:\w+|\*/g, '2000000000'),
          method === 'GET' ? undefined : {},
        );
        expect([status !== 403, status < 500], `${scope}: ${method} ${url}`).toEqual([
          scopesFor(method, url).includes(scope),
          true,
        ]);
      }
      expect((await key.post('/graphql', { query: '{ __typename }' })).errors[0].message).toBe(
        'unauthenticated',
      );
    }
  });

  test('reaches only its company, sees no pay, and is named in the log', async () => {
    const [firm, other] = [await server.firm(), await server.firm()];
    const key = await keyFor(firm);
    const theirs = await other.order({ assign_policy: 'manual' });
    expect((await key.send('GET', `/orders/${theirs.id}`)).status).toBe(404);
    expect((await key.send('POST', '/orders', other.orderBody())).status).toBe(404);
    expect((await key.send('POST', '/orders', { order: other.orderBody().order })).status).toBe(422);
    const { order } = firm.orderBody({ place_id: null, pickup: { address_line_1: '1 Dock Road' } });
    const own = await key.post('/orders', { order });
    expect(own).toMatchObject({ company_id: firm.company.id, price_for_driver: null });
    await key.put(`/orders/${own.id}`, { order: { location: north(500), pickup: { location: north(0) } } });
    expect((await key.send('PUT', `/orders/${own.id}`, { price_for_company: 1 })).status).toBe(403);
    expect((await key.get(`/orders/${own.id}/events`))[0]).toMatchObject({
      actor_id: null,
      actor_name: 'Shop (API)',
    });
    const file = 'Address,Postcode,Email\n3 Mill Lane,NP20 1AA,ben@example.com';
    const imported = await key.post(`/orders/import?place_id=${firm.place.id}`, file, {
      'content-type': 'text/csv',
    });
    expect(imported.created).toBe(1);
  });

  test('books once for an idempotency key: twice at once, in a batch, and after a change of key', async () => {
    const [firm, other] = [await server.firm(), await server.firm()];
    const [first, second, theirs] = [await keyFor(firm), await keyFor(firm), await keyFor(other)];
    const once = { 'idempotency-key': '1' };
    const body = firm.orderBody({ assign_policy: 'manual' });
    const [a, b] = await Promise.all([first, second].map((key) => key.post('/orders', body, once)));
    expect(b).toEqual(a);
    expect((await theirs.post('/orders', other.orderBody({ assign_policy: 'manual' }), once)).id).not.toBe(
      a.id,
    );

    const named = { ...body.order, external_id: 'X' };
    const orders = [body.order, { ...body.order, email: 'none' }, named, named, body.order];
    const [c, d] = await Promise.all(
      [first, second].map((key) => key.post('/orders/any/batch_create', { orders }, once)),
    );
    expect(c.results.map(({ code }) => code)).toEqual([
      undefined,
      'invalid',
      undefined,
      'duplicate_order',
      undefined,
    ]);
    expect(d).toEqual(c);
    expect(await first.get('/orders')).toHaveLength(4);
    expect(
      (await first.send('POST', '/orders/any/batch_create', { orders: Array(501).fill({}) })).status,
    ).toBe(422);
  });
});

test('each of the manual’s GraphQL examples can be subscribed to as it stands', async () => {
  const page = readFileSync(new URL('../../../docs/api.md', import.meta.url), 'utf8');
  const examples = [...page.matchAll(/```graphql\n([^`]+)```/g)];
  expect(examples).toHaveLength(2);
  for (const [, query] of examples)
    expect((await subscribe(server.url, server.admin.token, query)).errors, query).toEqual([]);
});

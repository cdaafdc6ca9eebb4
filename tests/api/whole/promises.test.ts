import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { buildSchema, findBreakingChanges } from 'graphql';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { ENTITIES } from '../../../domain/entities/index.ts';
import { readBackup } from '../../../server/db/backup/readBackup.ts';
import { restoreBackup } from '../../../server/db/backup/restoreBackup.ts';
import { apiBreaks } from '../../promises/apiFacts.ts';
import { commandLine } from '../../promises/commandLine.ts';
import { engineVersion, filesOf, releaseNames } from '../../promises/releases.ts';
import { useServer } from '../../support/server.ts';

const textOf = (file) => readFileSync(file, 'utf8').trim();

async function tablesIn(file) {
  const tables = [];
  for await (const line of readBackup(file)) {
    if (line.table) tables.push({ ...line, rows: [] });
    else if (Array.isArray(line)) tables.at(-1).rows.push(JSON.stringify(line));
  }
  return tables;
}

const rowsNow = (db, { table, columns }) =>
  db.transaction().execute(async (inUtc) => {
    await sql`set local timezone = 'UTC'`.execute(inUtc);
    const values = sql.join(columns.map((column) => sql`${sql.id(column)}::text`));
    const { rows } = await sql`select to_json(array[${values}]) as row from ${sql.id(table)}`.execute(inUtc);
    return new Set(rows.map(({ row }) => JSON.stringify(row)));
  });

describe.each(releaseNames())('what release %s promised', (name) => {
  const files = filesOf(name);
  const lost = {};
  const server = useServer({
    fill: (store) => restoreBackup(store, files.store, false),
    // Before the test signs in, which changes some rows.
    async beforeReady({ db }) {
      for (const table of await tablesIn(files.store)) {
        const kept = await rowsNow(db, table);
        lost[table.table] = table.rows.filter((row) => !kept.has(row));
      }
    },
  });

  test('every stored record is there, with every value', async () => {
    const tables = await tablesIn(files.store);
    expect(tables.find(({ table }) => table === 'order_events').rows.length).toBeGreaterThan(50);
    for (const { table } of tables) expect(lost[table], table).toEqual([]);
  });

  test('the API reads its records, and takes new ones beside them', async () => {
    for (const entity of ENTITIES) expect(await server.admin.get(`/${entity.name}`)).toBeInstanceOf(Array);
    const [delivered] = await server.admin.list('orders', { status: 'delivery_done' });
    expect(await server.admin.get(`/orders/${delivered.id}/events`)).toContainEqual(
      expect.objectContaining({ order_status: 'delivery_done' }),
    );
    expect((await (await server.firm()).order()).id).toBeGreaterThan(delivered.id);
  });

  test('its embedded store’s folder still opens', () => {
    expect(engineVersion()).toBe(textOf(files.engine));
  });

  test('its routes, GraphQL fields and flags are all there', async () => {
    const released = JSON.parse(gunzipSync(readFileSync(files.openApi)));
    expect(apiBreaks(released, await server.anonymous.get('/api/openapi.json'))).toEqual([]);
    const schemas = [textOf(files.graphql), await server.anonymous.get('/api/schema.graphql')];
    expect(findBreakingChanges(...schemas.map((text) => buildSchema(text)))).toEqual([]);
    expect(commandLine()).toEqual(expect.arrayContaining(textOf(files.commands).split('\n')));
  });
});

test('a lost route or field, a changed type and a newly required input are breaks, and an addition is not', () => {
  const json = (properties, required) => ({
    content: { 'application/json': { schema: { type: 'object', properties, required } } },
  });
  const [text, number] = [{ type: 'string' }, { type: 'number' }];
  const api = (takes, required, gives, url = '/a/{id}') => ({
    paths: { [url]: { post: { requestBody: json(takes, required), responses: { 200: json(gives) } } } },
  });
  const released = api({ note: text }, [], { id: number });
  const breaksOf = (...changed) => apiBreaks(released, api(...changed));
  expect(breaksOf({ note: text, more: text }, [], { id: number, more: text }, '/a/{key}')).toEqual([]);
  expect(breaksOf({ note: text }, [], { id: number }, '/b')).toContain('No longer: POST /a/{}');
  expect(breaksOf({}, [], { id: number })).toContain('No longer: POST /a/{} takes body.note');
  expect(breaksOf({ note: text }, [], { id: text })).toEqual([
    'No longer: POST /a/{} gives reply.id as number',
  ]);
  expect(breaksOf({ note: text }, ['note'], { id: number })).toEqual([
    'Now required: POST /a/{} takes body.note',
  ]);
});

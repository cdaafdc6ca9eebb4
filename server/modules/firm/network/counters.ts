import { sql } from 'kysely';
import * as z from 'zod';
import { city } from '../../../../domain/entities/city.ts';
import { CITY_COUNTERS, SET_UP_STEPS, type SetUpStep } from '../../../../domain/firm/network.ts';
import { type Row, untyped } from '../../../db/expressions.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { inScope } from '../../platform/records/scope.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';

/** The checklist asks only whether a step is done, and the home page must not count a firm's whole history. */
const MOST_FOR_SET_UP = 100;

/** Of the records in use that the reader sees, up to `most`. */
async function count({ db, actor }: Reading, table: string, having: Row, most?: number): Promise<number> {
  const records = untyped(db)
    .selectFrom(table)
    .select('id')
    .where('archived_at', 'is', null)
    .where(inScope(actor, table))
    .where((row) => row.and(having));
  const { total } = await db
    .selectFrom((most ? records.limit(most) : records).as('counted'))
    .select(sql<number>`count(*)`.as('total'))
    .executeTakeFirstOrThrow();
  return total;
}

async function countForSetUp(reading: Reading, step: SetUpStep): Promise<number> {
  if (step === 'drivers') return count(reading, 'users', { user_type: 'driver' }, MOST_FOR_SET_UP);
  if (step !== 'maps') return count(reading, step, {}, MOST_FOR_SET_UP);
  const cities = reading.db.selectFrom('cities').select('id').where(inScope(reading.actor, 'cities'));
  const maps = reading.db.selectFrom('maps').select('city_id').distinct().where('state', '<>', 'failed');
  return (await maps.where('city_id', 'in', cities).execute()).length;
}

async function countEach<Name extends string>(
  names: readonly Name[],
  countOne: (name: Name) => Promise<number>,
): Promise<Record<Name, number>> {
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await countOne(name)])));
}

export function counterRoutes(api: Api): void {
  api.get(
    '/cities/:id/counters',
    {
      config: allow('cities', 'read'),
      schema: { params: byId, response: { 200: z.record(z.enum(CITY_COUNTERS), z.int()) } },
    },
    async (request) => {
      const reading = readingFor(request);
      await readRecord(reading, tableSource(city), request.params.id);
      return countEach(CITY_COUNTERS, (table) => count(reading, table, { city_id: request.params.id }));
    },
  );

  api.get(
    '/set_up',
    {
      config: allow('cities', 'create'),
      schema: { response: { 200: z.record(z.enum(SET_UP_STEPS), z.int()) } },
    },
    (request) => {
      const reading = readingFor(request);
      return countEach(SET_UP_STEPS, (step) => countForSetUp(reading, step));
    },
  );
}

import { sql } from 'kysely';
import * as z from 'zod';
import { CITY_COUNTERS } from '../../../../domain/firm/network.ts';
import { type Row, untyped } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';
import { readCity } from './readCity.ts';

/** Of the records in use that the reader sees, up to `most`. */
export async function countInUse(
  { db, actor }: Reading,
  table: string,
  having: Row,
  most?: number,
): Promise<number> {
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

export async function countEach<Name extends string>(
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
      await readCity(reading, request.params.id);
      return countEach(CITY_COUNTERS, (table) => countInUse(reading, table, { city_id: request.params.id }));
    },
  );
}

import { sql } from 'kysely';
import { groupBy } from '../../../../domain/collections/lists.ts';
import type { PlanOrder } from '../../../../domain/dispatch/planning.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import { daysBefore } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { PlanScope } from './planScope.ts';

// What earlier rounds have to say about who should drive where.

const REMEMBERED_DAYS = 28;
/** A neighbourhood is a square of this grid, some 500 m across. */
const CELLS_A_DEGREE = 200;

const cellOf = ({ lat, lng }: Point): string =>
  `${Math.floor(lat * CELLS_A_DEGREE)} ${Math.floor(lng * CELLS_A_DEGREE)}`;

/** By order: which of these drivers has lately delivered most around its door. */
export async function whoKnowsTheWay(
  { db, now }: Reading,
  driverIds: readonly number[],
  orders: readonly PlanOrder[],
): Promise<Map<number, number>> {
  if (driverIds.length < 2) return new Map();
  const part = (name: string) =>
    sql`floor((location ->> ${sql.lit(name)})::float8 * ${sql.lit(CELLS_A_DEGREE)})::int`;
  const { rows } = await sql<{ cell: string; user_id: number }>`
    select distinct on (cell) concat_ws(' ', ${part('lat')}, ${part('lng')}) as cell, user_id from jobs
    where ${isAnyOf('user_id', driverIds)} and done_at > ${daysBefore(now, REMEMBERED_DAYS)}
      and kind = 'delivery' and location is not null
    group by cell, user_id order by cell, count(*) desc, max(done_at) desc`.execute(db);
  const knowers = new Map(rows.map(({ cell, user_id }) => [cell, user_id]));
  return new Map(
    orders.flatMap(({ id, location }) => {
      const driverId = location && knowers.get(cellOf(location));
      return driverId ? [[id, driverId]] : [];
    }),
  );
}

export type Pattern = Pick<Run, 'day' | 'route_alias' | 'user_id'> & { run_id: number };

const MOST_PATTERNS = 500;

/** The routes that were kept as patterns on earlier days of the same weekday, the newest first. */
export function patternsFor(
  { db, actor }: Reading,
  { city_id, place }: PlanScope,
  day: string,
): Promise<Pattern[]> {
  return db
    .selectFrom('runs')
    .select(['id as run_id', 'day', 'route_alias', 'user_id'])
    .where(
      sql<boolean>`is_pattern and city_id = ${city_id} and day < ${day} and (${day}::date - day) % 7 = 0`,
    )
    .where(place ? sql<boolean>`place_id = ${place.id}` : sql<boolean>`true`)
    .where(inScope(actor, 'runs'))
    .orderBy('day', 'desc')
    .orderBy('id')
    .limit(MOST_PATTERNS)
    .execute();
}

/** By run, where its drop-offs were: those that were made as they were made, and the rest as planned. */
export async function doorsOf(
  { db }: Reading,
  runIds: readonly number[],
): Promise<Map<number, { location: Point }[]>> {
  const { rows } = await sql<{ run_id: number; location: Point }>`
    select run_id, location from stops join jobs on jobs.id = job_id
    where ${isAnyOf('run_id', runIds)} and stops.status <> 'removed' and kind = 'delivery' and location is not null
    order by closed_at, sequence`.execute(db);
  return groupBy(rows, ({ run_id }) => run_id);
}

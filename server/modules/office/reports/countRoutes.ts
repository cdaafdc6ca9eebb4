import { sql } from 'kysely';
import { type MadeStop, routeFacts, stopsOnTheRoad } from '../../../../domain/reports/routeFacts.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { Work } from '../../platform/work/work.ts';

/** A second attempt at a door is no further drop-off. */
async function madeStops({ db }: Work, runId: number): Promise<MadeStop[]> {
  const { rows } = await sql<MadeStop>`
    select location, service_seconds, closed_at,
      case when row_number() over (partition by job_id order by closed_at) = 1 then planned_at end as planned_at
    from stops join jobs on jobs.id = job_id
    where run_id = ${runId} and stops.status = 'done' and location is not null order by closed_at, sequence`.execute(
    db,
  );
  return rows;
}

/** Measures each ended run that these orders were on. Positions expire, so a distance once tracked is kept. */
export async function countRoutes(work: Work, orderIds: readonly number[]): Promise<void> {
  const { db } = work;
  const runs = await db
    .selectFrom('runs')
    .select(['id as run_id', 'user_id', 'city_id', 'service_area_id', 'company_ids'])
    .select(sql<string>`(select time_zone from cities where id = city_id)`.as('zone'))
    .where(sql<boolean>`id = any(array(select run_id from stops where order_id = any(${orderIds})))`)
    .where('ended_at', 'is not', null)
    .where('done_count', '>', 2)
    .execute();

  for (const { user_id, zone, ...run } of runs) {
    const [start, ...rest] = stopsOnTheRoad(await madeStops(work, run.run_id));
    if (!start) continue;
    const trail = await db
      .selectFrom('positions')
      .select(['lat', 'lng'])
      .where('user_id', '=', user_id)
      .where('recorded_at', '>', start.closed_at)
      .where('recorded_at', '<=', (rest.at(-1) ?? start).closed_at)
      .orderBy('recorded_at')
      .execute();
    const facts = routeFacts([start, ...rest], trail);
    await db
      .insertInto('route_facts')
      .values({ ...run, ...facts, day: localDay(start.closed_at, zone) })
      .onConflict((clash) =>
        clash
          .column('run_id')
          .doUpdateSet(facts)
          .where(sql<boolean>`excluded.is_tracked or not route_facts.is_tracked`),
      )
      .execute();
  }
}

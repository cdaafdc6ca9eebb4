import { sql } from 'kysely';
import type { RemovedParcel } from '../../../../domain/dispatch/planning.ts';
import type { RunDriver, RunInvitation } from '../../../../domain/dispatch/runs.ts';
import { fullName } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadCandidates } from '../matching/candidates.ts';

/** The parcels that were on the run and left it undelivered. */
export function removedParcels({ db, actor }: Reading, runId: number): Promise<RemovedParcel[]> {
  const seen = db.selectFrom('orders').select(['id', 'number']).where(inScope(actor, 'orders'));
  return db
    .selectFrom('stops')
    .innerJoin('jobs', 'jobs.id', 'stops.job_id')
    .innerJoin(seen.as('seen'), 'seen.id', 'stops.order_id')
    .innerJoin('parcels', 'parcels.order_id', 'stops.order_id')
    .select([
      'stops.order_id',
      'number as order_number',
      'barcode',
      sql<string>`max(closed_at)`.as('removed_at'),
    ])
    .where('stops.run_id', '=', runId)
    .where('jobs.kind', '=', 'delivery')
    .groupBy(['stops.order_id', 'number', 'parcels.id'])
    .having(sql<boolean>`bool_and(stops.status = 'removed')`)
    .orderBy('removed_at')
    .execute();
}

export function invitationsTo({ db }: Reading, runId: number): Promise<RunInvitation[]> {
  return db
    .selectFrom('invitations')
    .innerJoin('users', 'users.id', 'invitations.user_id')
    .select(['invitations.id', 'invitations.status', 'expires_at', fullName('users').as('driver_name')])
    .where('run_id', '=', runId)
    .orderBy('invitations.id')
    .execute();
}

/** The active drivers in the reader's scope, those at work and with least to do first. */
export async function runDrivers(reading: Reading): Promise<RunDriver[]> {
  const seen = await reading.db
    .selectFrom('users')
    .select([
      'id',
      sql<number[]>`array(select id from runs where user_id = users.id and ended_at is null order by id)`.as(
        'run_ids',
      ),
    ])
    .where((row) => row.and({ user_type: 'driver', status: 'active' }))
    .where(inScope(reading.actor, 'users'))
    .execute();
  const runsOf = new Map(seen.map(({ id, run_ids }) => [id, run_ids]));
  return (await loadCandidates(reading, [...runsOf.keys()]))
    .map(({ id, name, city_id, is_clocked_in, is_silent, transport_type, capacity, load, order_count }) => ({
      ...{ id, name, city_id, is_clocked_in, is_silent, transport_type, capacity, load, order_count },
      run_ids: runsOf.get(id) ?? [],
    }))
    .sort(
      (a, b) =>
        Number(a.is_silent) - Number(b.is_silent) ||
        Number(b.is_clocked_in) - Number(a.is_clocked_in) ||
        a.order_count - b.order_count,
    );
}

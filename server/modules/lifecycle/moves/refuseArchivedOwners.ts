import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { hasEnded, needsDriver } from '../../../../domain/orders/lifecycle.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import type { CheckedMove, Move } from './move.ts';
import { ordersOf } from './move.ts';

/**
 * Nobody is removed with work in hand, so an order that has ended cannot become the work of someone who has gone since.
 * The locks keep its company and site from being removed meanwhile.
 */
export async function refuseArchivedOwners(
  { db }: Work,
  moves: readonly (Move | CheckedMove)[],
): Promise<void> {
  const reopened = moves.filter(
    ({ order, to, isLate }) => hasEnded(order.status) && !hasEnded(to) && !isLate,
  );
  if (reopened.length === 0) return;
  const companyIds = reopened.map(({ order }) => order.company_id);
  const { rows } = await sql<{ name: string }>`
    with company as materialized (select name, archived_at from companies where ${isAnyOf('id', companyIds)} for share),
      site as materialized (select name, archived_at from places where id in (select place_id from jobs
        where ${isAnyOf('order_id', idsOf(ordersOf(reopened)))} and main and kind = 'pickup') for share)
    select name from (table company union all table site) as owners where archived_at is not null`.execute(
    db,
  );
  if (rows[0]) throw conflict('restore_owner_first', rows[0]);

  const driverIds = reopened.flatMap(
    ({ order, to, driverId }) => (needsDriver(to) && (driverId ?? order.user_id)) || [],
  );
  const gone = db
    .selectFrom('users')
    .select('id')
    .where(isAnyOf('id', driverIds))
    .where(sql<boolean>`(archived_at is not null or status = 'disabled' or user_type <> 'driver')`);
  if (driverIds.length > 0 && (await gone.executeTakeFirst())) throw conflict('needs_driver');
}

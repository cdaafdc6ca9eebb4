import { sql } from 'kysely';
import type { Place } from '../../../../domain/entities/place.ts';
import { nextVersion } from '../../../db/expressions.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { jobAt } from '../goods/depotLeg.ts';
import { changing } from '../runs/change.ts';

/** Moves all that is at one site, or on its way there, to another. Visits already made keep the address at which they were made. */
export async function moveSiteContents(work: Work, from: number, target: Place): Promise<void> {
  const { db } = work;
  const changed = { version: nextVersion, updated_at: work.now };
  const touched = await db
    .updateTable('orders')
    .set(changed)
    .where(
      sql<boolean>`live and (place_id = ${from} or via_place_id = ${from}
        or id in (select order_id from jobs where place_id = ${from} and status = 'pending'))`,
    )
    .returning(['id', 'company_id'])
    .execute();
  if (!target.shared && touched.some(({ company_id }) => company_id !== target.company_id))
    throw conflict('warehouse_not_shared');
  const home = { place_id: target.id, service_area_id: target.service_area_id };
  await db.updateTable('orders').set(home).where('place_id', '=', from).execute();
  await db.updateTable('orders').set({ via_place_id: target.id }).where('via_place_id', '=', from).execute();
  // A live order's collected goods may yet come back to its pickup, and a cancelled one may be reset.
  await db
    .updateTable('jobs')
    .set(jobAt(target))
    .where('place_id', '=', from)
    .where(sql<boolean>`(main or status = 'pending') and order_id in (select id from orders where live
      union select order_id from parcels where holder_place_id = ${from})`)
    .execute();
  await db
    .updateTable('parcels')
    .set({ holder_place_id: target.id })
    .where('holder_place_id', '=', from)
    .execute();
  const runs = db
    .updateTable('runs')
    .set({ ...home, ...changed })
    .where('place_id', '=', from);
  await changing(work, async ({ unsettled }) => {
    for (const { id } of await runs.returning('id').execute()) unsettled.runIds.add(id);
  });
  for (const order of touched) work.announce('orders', order.id);
}

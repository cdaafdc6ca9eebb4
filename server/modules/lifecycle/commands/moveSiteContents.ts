import { sql } from 'kysely';
import type { Place } from '../../../../domain/entities/place.ts';
import { nextVersion } from '../../../db/expressions.ts';
import { refuseOtherCompanies } from '../../firm/network/refuseOtherCompanies.ts';
import type { Work } from '../../platform/work/work.ts';
import { jobAt } from '../goods/depotLeg.ts';
import { changing } from '../runs/change.ts';

/** Moves all that is at one site, on its way there or books there, to another. Visits already made keep the address at which they were made. */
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
    .returning('id')
    .execute();
  if (target.company_id) await refuseOtherCompanies(work, from, target.company_id);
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
  const standing = db.updateTable('standing_orders').set({ place_id: target.id, ...changed });
  for (const { id } of await standing.where('place_id', '=', from).returning('id').execute())
    work.announce('standing_orders', id);
  await db.updateTable('shops').set({ place_id: target.id }).where('place_id', '=', from).execute();
  const runs = db
    .updateTable('runs')
    .set({ ...home, ...changed })
    .where('place_id', '=', from);
  await changing(work, async ({ unsettled }) => {
    for (const { id } of await runs.returning('id').execute()) unsettled.runIds.add(id);
  });
  for (const order of touched) work.announce('orders', order.id);
}

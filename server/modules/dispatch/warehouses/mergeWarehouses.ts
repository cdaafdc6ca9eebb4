import { sql } from 'kysely';
import { z } from 'zod';
import { flag, id, optional } from '../../../../domain/entities/fields.ts';
import { type Place, place } from '../../../../domain/entities/place.ts';
import { nextVersion } from '../../../db/expressions.ts';
import { places } from '../../firm/network/rules.ts';
import { jobAt } from '../../lifecycle/goods/depotLeg.ts';
import { settleRun } from '../../lifecycle/runs/settleRun.ts';
import { audit } from '../../platform/records/audit.ts';
import { lockRecord, readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { removeRecord } from '../../platform/records/removeRecord.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { findWarehouse } from './preOrders.ts';

export const mergeInput = z.object({
  original_warehouse_id: id(),
  target_warehouse_id: id(),
  delete_original: optional(flag()),
});

/** Visits already made keep the address at which they were made. */
async function moveContents(work: Work, from: number, target: Place): Promise<void> {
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
  // A live order's collected goods may yet come back to its pickup.
  await db
    .updateTable('jobs')
    .set(jobAt(target))
    .where('place_id', '=', from)
    .where(sql<boolean>`(main or status = 'pending') and order_id in (select id from orders where live)`)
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
  for (const run of await runs.returning(['id', 'ended_at']).execute())
    if (!run.ended_at) await settleRun(work, run.id);
  for (const order of touched) work.announce('orders', order.id);
}

export async function mergeWarehouses(work: Work, input: z.output<typeof mergeInput>): Promise<Place> {
  const { original_warehouse_id: from, target_warehouse_id: to } = input;
  if (from === to) throw invalid({ target_warehouse_id: 'same_warehouse' });
  for (const each of [from, to].sort((a, b) => a - b)) await lockRecord(work, place, each);
  const [original, target] = [await findWarehouse(work, from), await findWarehouse(work, to)];
  if (original.city_id !== target.city_id) throw invalid({ target_warehouse_id: 'warehouse_elsewhere' });
  await moveContents(work, from, target);
  const changes = { merged: { before: original.name, after: target.name } };
  for (const record_id of [from, to])
    await audit(work, { resource: 'places', record_id, action: 'updated', changes });
  if (input.delete_original) await removeRecord(work, places, from);
  return readRecord(work, tableSource(place), to);
}

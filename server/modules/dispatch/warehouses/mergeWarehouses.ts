import { z } from 'zod';
import { flag, id, optional } from '../../../../domain/entities/fields.ts';
import { type Place, place } from '../../../../domain/entities/place.ts';
import { places } from '../../firm/network/rules.ts';
import { moveSiteContents } from '../../lifecycle/commands/moveSiteContents.ts';
import { audit } from '../../platform/records/audit.ts';
import { lockRecord, readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { removeRecord } from '../../platform/records/removeRecord.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { findWarehouse } from './preOrders.ts';

export const mergeInput = z.object({
  original_warehouse_id: id(),
  target_warehouse_id: id(),
  delete_original: optional(flag()),
});

/** A plain site can be merged too, into any other. Pre-orders need a warehouse to wait at. */
export async function mergeWarehouses(work: Work, input: z.output<typeof mergeInput>): Promise<Place> {
  const { original_warehouse_id: from, target_warehouse_id: to } = input;
  if (from === to) throw invalid({ target_warehouse_id: 'same_warehouse' });
  for (const each of [from, to].sort((a, b) => a - b)) await lockRecord(work, place, each);
  const original = await lockRecord<Place>(work, place, from);
  const target = original.warehouse
    ? await findWarehouse(work, to)
    : await lockRecord<Place>(work, place, to);
  if (original.city_id !== target.city_id) throw invalid({ target_warehouse_id: 'warehouse_elsewhere' });
  await moveSiteContents(work, from, target);
  const changes = { merged: { before: original.name, after: target.name } };
  for (const record_id of [from, to])
    await audit(work, { resource: 'places', record_id, action: 'updated', changes });
  if (input.delete_original) await removeRecord(work, places, from);
  return readRecord(work, tableSource(place), to);
}

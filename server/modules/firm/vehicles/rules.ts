import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { type FleetVehicle, fleetVehicle } from '../../../../domain/entities/fleetVehicle.ts';
import type { Costs } from '../../../../domain/margins/pastVehicle.ts';
import { json, nextVersion } from '../../../db/expressions.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { inScope } from '../../platform/records/scope.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import { asSystem, type Work } from '../../platform/work/work.ts';
import { documents, refuseNonDriver } from './documents.ts';
import { shiftsOfVehicle } from './vehicleWork.ts';

const plateKey = (plate: string): string =>
  plate
    .normalize('NFKC')
    .replace(/[\s\p{Pd}]/gu, '')
    .toUpperCase();

async function refuseSecondVehicle(work: Work, user_id: number): Promise<void> {
  const usual = await work.db
    .selectFrom('vehicles')
    .select('plate')
    .where('user_id', '=', user_id)
    .where('archived_at', 'is', null)
    .executeTakeFirst();
  if (usual) throw invalid({ user_id: ['has_vehicle', { plate: usual.plate }] });
}

/** So that the cost of past days stays with whoever had the vehicle then. */
async function noteDriver(
  { db }: Work,
  vehicle_id: number,
  user_id: number | null,
  since: string | null,
): Promise<void> {
  await db.insertInto('vehicle_drivers').values({ vehicle_id, user_id, since }).execute();
}

/** So that past days keep the costs that they had. */
async function noteCosts({ db, now }: Work, saved: FleetVehicle, before: FleetVehicle): Promise<void> {
  const costsOf = ({ fixed_cost, cost_per_km, cost_per_hour }: Costs): Costs => ({
    fixed_cost,
    cost_per_km,
    cost_per_hour,
  });
  if (isDeepStrictEqual(costsOf(saved), costsOf(before))) return;
  const former = json([{ ...costsOf(before), until: now }]);
  await sql`update vehicles set former_costs = former_costs || ${former} where id = ${saved.id}`.execute(db);
}

export const vehicles: RecordRules<FleetVehicle> = {
  entity: fleetVehicle,
  parts: [{ rules: documents, field: 'vehicle_id', isUnscoped: true }],
  async cityOf({ db, actor }, { city_id, user_id }) {
    if (city_id) return city_id;
    const driver = await db
      .selectFrom('users')
      .select('city_id')
      .where('id', '=', user_id ?? 0)
      .executeTakeFirst();
    if (driver?.city_id) return driver.city_id;
    const cities = db.selectFrom('cities').select('id').where('archived_at', 'is', null);
    const [only, second] = await cities.where(inScope(actor, 'cities')).limit(2).execute();
    return only && !second ? only.id : null;
  },
  async derive(work, draft, before) {
    if (draft.user_id && draft.user_id !== before?.user_id) {
      await refuseNonDriver(work, draft.user_id);
      await refuseSecondVehicle(work, draft.user_id);
    }
    if (draft.off_road && !draft.off_road_reason) throw invalid({ off_road_reason: 'required' });
    return { plate_key: plateKey(draft.plate), ...(!draft.off_road && { off_road_reason: null }) };
  },
  async afterSave(work, saved, before) {
    const { id, transport_type, user_id } = saved;
    if (before) await noteCosts(work, saved, before);
    if (user_id !== (before?.user_id ?? null)) await noteDriver(work, id, user_id, before ? work.now : null);
    if (!before || before.transport_type === transport_type) return;
    const changed = await work.db
      .updateTable('shifts')
      .set({ transport_type, version: nextVersion })
      .where('vehicle_id', '=', id)
      .where('ends_at', '>', work.now)
      .returning('id')
      .execute();
    for (const shift of changed) work.announce('shifts', shift.id);
  },
  /** Its driver may have been given another meanwhile. */
  async beforeRestore(work, { id, user_id, archived_at }) {
    const { db } = work;
    const successor = db
      .selectFrom('vehicles')
      .select('id')
      .where('user_id', '=', user_id)
      .where('id', '!=', id);
    await noteDriver(work, id, null, archived_at);
    if (await successor.where('archived_at', 'is', null).executeTakeFirst())
      await db.updateTable('vehicles').set({ user_id: null }).where('id', '=', id).execute();
    else if (user_id) await noteDriver(work, id, user_id, work.now);
  },
  async beforeRemove(work, { id }) {
    const coming = await shiftsOfVehicle(asSystem(work), id);
    if (coming.length > 0) throw conflict('vehicle_on_shifts', { count: coming.length });
  },
};

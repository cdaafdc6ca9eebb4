import type { FleetVehicle } from '../../../../domain/entities/fleetVehicle.ts';
import { type Shift, shift } from '../../../../domain/entities/shift.ts';
import { secondsBetween } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';

const LONGEST_HOURS = 24 * 7;

export async function overlappingShift(
  work: Work,
  draft: Pick<Shift, 'starts_at' | 'ends_at'> & { id?: number },
  driverId: number,
): Promise<{ id: number } | undefined> {
  // Held, so that two shifts saved at once cannot each miss the other.
  await work.db.selectFrom('users').select('id').where('id', '=', driverId).forNoKeyUpdate().execute();
  return work.db
    .selectFrom('shifts')
    .select('id')
    .where('user_id', '=', driverId)
    .where('id', '!=', draft.id ?? 0)
    .where('starts_at', '<', draft.ends_at)
    .where('ends_at', '>', draft.starts_at)
    .executeTakeFirst();
}

/** Holds the vehicle, as `overlappingShift` does the driver. */
export async function vehicleFor(
  { db }: Work,
  draft: Pick<Shift, 'starts_at' | 'ends_at'> & { id?: number },
  vehicleId: number,
): Promise<Pick<FleetVehicle, 'plate' | 'transport_type'> & { isTaken: boolean }> {
  const vehicle = await db
    .selectFrom('vehicles')
    .select(['plate', 'transport_type'])
    .where('id', '=', vehicleId)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
  const other = await db
    .selectFrom('shifts')
    .select('id')
    .where('vehicle_id', '=', vehicleId)
    .where('id', '!=', draft.id ?? 0)
    .where('archived_at', 'is', null)
    .where('starts_at', '<', draft.ends_at)
    .where('ends_at', '>', draft.starts_at)
    .executeTakeFirst();
  return { ...vehicle, isTaken: Boolean(other) };
}

async function dayOf(work: Work, { city_id, starts_at }: Shift): Promise<string> {
  return localDay(starts_at, await zoneOfCity(work, city_id));
}

export const shifts: RecordRules<Shift> = {
  entity: shift,
  async cityOf({ db }, draft) {
    const base = await db
      .selectFrom('way_points')
      .select('city_id')
      .where('id', '=', draft.way_point_id ?? 0)
      .executeTakeFirst();
    const driver = await db
      .selectFrom('users')
      .select('city_id')
      .where('id', '=', draft.user_id ?? 0)
      .executeTakeFirst();
    const vehicle = db
      .selectFrom('vehicles')
      .select('city_id')
      .where('id', '=', draft.vehicle_id ?? 0);
    return base?.city_id ?? driver?.city_id ?? (await vehicle.executeTakeFirst())?.city_id ?? null;
  },
  async derive(work, draft) {
    if (draft.ends_at <= draft.starts_at) throw invalid({ ends_at: 'backwards' });
    if (secondsBetween(draft.starts_at, draft.ends_at) > LONGEST_HOURS * 3600)
      throw invalid({ ends_at: 'shift_too_long' });
    if (draft.user_id && (await overlappingShift(work, draft, draft.user_id)))
      throw conflict('shift_overlap', { day: await dayOf(work, draft) });
    if (!draft.vehicle_id) return {};
    const { plate, transport_type, isTaken } = await vehicleFor(work, draft, draft.vehicle_id);
    if (isTaken) throw conflict('vehicle_overlap', { plate, day: await dayOf(work, draft) });
    return { transport_type };
  },
};

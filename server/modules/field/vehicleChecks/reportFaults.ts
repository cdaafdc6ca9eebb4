import type { FleetVehicle } from '../../../../domain/entities/fleetVehicle.ts';
import type { VehicleCheck, VehicleWork } from '../../../../domain/firm/vehicles.ts';
import { firstFew } from '../../../../domain/text/firstFew.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { wallClock } from '../../../../domain/time/localTime.ts';
import { tellStaff } from '../../firm/users/tellStaff.ts';
import { vehicles } from '../../firm/vehicles/rules.ts';
import { workOfVehicle } from '../../firm/vehicles/vehicleWork.ts';
import { runName } from '../../lifecycle/runs/runName.ts';
import { isSeen } from '../../platform/records/readRecords.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { translate } from '../../platform/texts/texts.ts';
import { asSystem, type Work } from '../../platform/work/work.ts';

type Found = Pick<VehicleCheck, 'faults' | 'unsafe' | 'note'>;

/** The vehicle's page lists the rest. */
const MOST_NAMED = 5;
const LONGEST_REASON = 10_000;

function describe({ faults, note }: Found, language: Language): string {
  const items = faults.map((item) => translate(language, `checks.items.${item}`)).join(', ');
  return [items, note].filter(Boolean).join(' – ');
}

function affected({ runs, shifts }: VehicleWork, language: Language, zone: string): string[] {
  const format = formatIn(language);
  const routeNames = runs.map(
    ({ id, route_alias, user_name }) => `${runName({ id, route_alias }, language)} (${user_name})`,
  );
  const shiftNames = shifts.map(({ starts_at, user_name }) => {
    const start = wallClock(starts_at, zone);
    return `${format.day(start.slice(0, 10))} ${start.slice(11)} (${user_name ?? translate(language, 'shifts.open')})`;
  });
  const line = (key: string, names: string[]): string[] =>
    names.length > 0 ? [translate(language, key, { names: firstFew(names, MOST_NAMED) })] : [];
  return [...line('vehicles.notice.routes', routeNames), ...line('vehicles.notice.shifts', shiftNames)];
}

/** An earlier reason stays, as mending the new fault would not mend that one. */
async function takeOffRoad(work: Work, { id, off_road_reason }: FleetVehicle, found: Found): Promise<void> {
  const reasons = new Set([off_road_reason, describe(found, (await settingsFor(work)).language)]);
  await updateRecord(asSystem(work), vehicles, id, {
    off_road: true,
    off_road_reason: [...reasons].filter(Boolean).join('\n').slice(0, LONGEST_REASON),
  });
}

/** Those who keep the vehicles hear of any fault. If it is unsafe, so does whoever runs the board. */
export async function reportFaults(work: Work, vehicle: FleetVehicle, found: Found): Promise<void> {
  if (found.unsafe) await takeOffRoad(work, vehicle, found);
  const zone = await zoneOfCity(work, vehicle.city_id);
  await tellStaff(work, ['vehicles', found.unsafe ? 'pick' : 'read'], async (reading, language) => {
    const lost = found.unsafe ? affected(await workOfVehicle(reading, vehicle.id), language, zone) : [];
    if (lost.length === 0 && !(await isSeen(reading, 'vehicles', vehicle.id))) return [];
    return [
      {
        kind: found.unsafe ? 'vehicle_unsafe' : 'vehicle_fault',
        vehicle_id: vehicle.id,
        message: [`${vehicle.plate}: ${describe(found, language)}`, ...lost].join(' · '),
      },
    ];
  });
}

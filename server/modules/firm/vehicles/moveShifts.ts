import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { day, optional, ref } from '../../../../domain/entities/fields.ts';
import { type FleetVehicle, fleetVehicle } from '../../../../domain/entities/fleetVehicle.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import { actOnEach, type batchReply } from '../../platform/routes/act.ts';
import { readingFor } from '../../platform/routes/route.ts';
import type { Work } from '../../platform/work/work.ts';
import { shifts } from '../shifts/rules.ts';
import { shiftsOfVehicle } from './vehicleWork.ts';

export const moveShiftsInput = z.object({
  /** With none, they name no vehicle. */
  vehicle_id: optional(ref('vehicles')),
  /** The last day on which a shift that is moved may start. */
  to: optional(day()),
});

async function moveShift(work: Work, id: number, from: number, vehicle_id: number | null): Promise<void> {
  await updateRecord(work, shifts, id, { vehicle_id });
  if (!vehicle_id && (await shiftsOfVehicle(work, from)).some((shift) => shift.id === id))
    throw conflict('shift_has_usual_vehicle');
}

/** Puts another vehicle on this one's shifts that are not over. A shift on which the other is taken stays as it is. */
export async function moveShifts(
  request: FastifyRequest,
  id: number,
  { vehicle_id = null, to }: z.output<typeof moveShiftsInput>,
): Promise<z.output<typeof batchReply>> {
  const reading = readingFor(request);
  const vehicle = await readRecord<FleetVehicle>(reading, tableSource(fleetVehicle), id);
  await checkReferences(reading, moveShiftsInput.shape, { vehicle_id });
  if (vehicle_id === id) throw invalid({ vehicle_id: 'same_vehicle' });
  const zone = await zoneOfCity(reading, vehicle.city_id);
  const wanted = (await shiftsOfVehicle(reading, id)).filter(
    ({ starts_at }) => !to || localDay(starts_at, zone) <= to,
  );
  return actOnEach(request, idsOf(wanted), (work, shiftId) => moveShift(work, shiftId, id, vehicle_id));
}

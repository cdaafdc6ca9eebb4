import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { chunksOf } from '../../../../domain/collections/lists.ts';
import { day, ref } from '../../../../domain/entities/fields.ts';
import { type Shift, shift } from '../../../../domain/entities/shift.ts';
import { addLocalDays, dayStart, daysBetween, mondayOf } from '../../../../domain/time/localTime.ts';
import type { Row } from '../../../db/expressions.ts';
import { selectRecords, tableSource } from '../../platform/records/readRecords.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { createRecord } from '../../platform/records/saveRecord.ts';
import { inScope } from '../../platform/records/scope.ts';
import { act } from '../../platform/routes/act.ts';
import { readingFor } from '../../platform/routes/route.ts';
import { paced } from '../../platform/work/stoppable.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { readCity } from '../network/readCity.ts';
import { overlappingShift, shifts, vehicleFor } from './rules.ts';

/** The same wall-clock times, so that a rota holds across a clock change. */
function daysLater(
  { user_id, way_point_id, transport_type, vehicle_id, break_minutes, starts_at, ends_at }: Shift,
  days: number,
  zone: string,
): Pick<Shift, keyof typeof shift.writable> {
  return {
    user_id,
    way_point_id,
    transport_type,
    vehicle_id,
    break_minutes,
    starts_at: addLocalDays(starts_at, days, zone),
    ends_at: addLocalDays(ends_at, days, zone),
  };
}

/** Makes the shift, and again in each of the next `repeat_weeks` weeks. One overlap refuses them all. */
export async function createShifts(work: Work, { repeat_weeks, ...input }: Row): Promise<Shift> {
  const first = await createRecord(work, shifts, input);
  const zone = await zoneOfCity(work, first.city_id);
  for (let week = 1; week <= Number(repeat_weeks ?? 0); week++) {
    await createRecord(work, shifts, daysLater(first, 7 * week, zone));
  }
  return first;
}

export const copyWeekInput = z.object({ city_id: ref('cities'), from: day(), to: day() });

/** An open shift overlaps nobody, so a second copy is known by counting those like it. */
async function hasOpenTwin(work: Work, copy: Copy, taken: Set<number>): Promise<boolean> {
  const twins = await work.db
    .selectFrom('shifts')
    .select(['id', 'way_point_id'])
    .where('user_id', 'is', null)
    .where((row) => row.and({ starts_at: copy.starts_at, ends_at: copy.ends_at }))
    .execute();
  const twin = twins.find(({ id, way_point_id }) => way_point_id === copy.way_point_id && !taken.has(id));
  if (twin) taken.add(twin.id);
  return Boolean(twin);
}

async function canWork(work: Work, driverId: number): Promise<boolean> {
  const driver = work.db
    .selectFrom('users')
    .select('id')
    .where('id', '=', driverId)
    .where('status', '=', 'active');
  return Boolean(await driver.where('archived_at', 'is', null).executeTakeFirst());
}

async function canHaveVehicle(work: Work, copy: Copy, vehicleId: number): Promise<boolean> {
  const inUse = await work.db
    .selectFrom('vehicles')
    .select('id')
    .where('id', '=', vehicleId)
    .where('archived_at', 'is', null)
    .where(inScope(work.actor, 'vehicles'))
    .executeTakeFirst();
  return Boolean(inUse) && !(await vehicleFor(work, copy, vehicleId)).isTaken;
}

type Copy = ReturnType<typeof daysLater>;

/** In one transaction, which every request on the embedded store waits for. */
const COPIES_AT_ONCE = 40;

async function copiesOfWeek(
  reading: Reading,
  { city_id, from, to }: z.output<typeof copyWeekInput>,
): Promise<Copy[]> {
  const { time_zone: zone } = await readCity(reading, city_id);
  const start = dayStart(mondayOf(from), zone);
  const days = daysBetween(mondayOf(from), mondayOf(to));
  const originals = (await selectRecords(reading, tableSource(shift))
    .where((row) => row('city_id', '=', city_id).or('city_id', 'is', null))
    .where('starts_at', '>=', start)
    .where('starts_at', '<', addLocalDays(start, 7, zone))
    .orderBy('id')
    .execute()) as unknown as Shift[];
  const archived = await reading.db
    .selectFrom('way_points')
    .select('id')
    .where('archived_at', 'is not', null)
    .execute();
  for (const each of originals)
    if (archived.some(({ id }) => id === each.way_point_id)) each.way_point_id = null;
  // Before any is stored, so that a refusal leaves no half of a week.
  for (const way_point_id of new Set(originals.map((each) => each.way_point_id)))
    await checkReferences(reading, shift.writable, { way_point_id });
  const copies: Copy[] = [];
  for await (const original of paced(originals)) copies.push(daysLater(original, days, zone));
  return copies;
}

/** `taken` are the shifts that stand for an original already. */
async function storeCopies(
  work: Work,
  copies: Copy[],
  takenBefore: number[],
): Promise<{ created: number; withoutVehicle: number; taken: number[] }> {
  const taken = new Set(takenBefore);
  let [created, withoutVehicle] = [0, 0];
  for (const copy of copies) {
    const isSkipped = copy.user_id
      ? !(await canWork(work, copy.user_id)) || (await overlappingShift(work, copy, copy.user_id))
      : await hasOpenTwin(work, copy, taken);
    if (isSkipped) continue;
    const losesVehicle = copy.vehicle_id && !(await canHaveVehicle(work, copy, copy.vehicle_id));
    if (losesVehicle) withoutVehicle++;
    taken.add((await createRecord(work, shifts, losesVehicle ? { ...copy, vehicle_id: null } : copy)).id);
    created++;
  }
  return { created, withoutVehicle, taken: [...taken].slice(takenBefore.length) };
}

export const copyWeekReply = z.object({
  created: z.int(),
  skipped: z.int(),
  /** Given if some were made without their vehicle, as it has gone or is on another shift. */
  without_vehicle: z.int().optional(),
});

/** Skips what is there already and drivers who have left, so copying twice makes each shift once. */
export async function copyWeek(
  request: FastifyRequest,
  input: z.output<typeof copyWeekInput>,
): Promise<z.output<typeof copyWeekReply>> {
  const copies = await copiesOfWeek(readingFor(request), input);
  const taken: number[] = [];
  let [created, without_vehicle] = [0, 0];
  for (const [part, some] of chunksOf(copies, COPIES_AT_ONCE).entries()) {
    const step = await act(request, (work) => storeCopies(work, some, taken), part);
    taken.push(...step.taken);
    created += step.created;
    without_vehicle += step.withoutVehicle;
  }
  return { created, skipped: copies.length - created, ...(without_vehicle > 0 && { without_vehicle }) };
}

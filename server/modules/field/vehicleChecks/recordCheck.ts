import { sql } from 'kysely';
import * as z from 'zod';
import * as field from '../../../../domain/entities/fields.ts';
import { CHECK_ITEMS, MOST_CHECK_PICTURES } from '../../../../domain/field/vehicleChecks.ts';
import { searchText } from '../../../../domain/text/search.ts';
import { daysBefore } from '../../../../domain/time/instants.ts';
import { phoneTime } from '../../dispatch/drivers/recordPositions.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { conflict, invalid, notFound } from '../../platform/refusals/refusal.ts';
import type { KeepUpload } from '../../platform/uploads/saveUpload.ts';
import type { Work } from '../../platform/work/work.ts';
import { vehicleOfDriver } from './driverVehicle.ts';
import { reportFaults } from './reportFaults.ts';

const { optional } = field;
const MOST_CHECKS_A_DAY = 50;

export const checkInput = z.object({
  vehicle_id: field.id(),
  /** Made by the phone. A check that repeats one changes nothing. */
  client_id: field.code(),
  faults: optional(field.choices(CHECK_ITEMS)),
  unsafe: optional(field.flag()),
  odometer: optional(field.odometer()),
  note: optional(field.note(2000)),
  occurred_at: optional(field.instant()),
  sent_at: optional(field.instant()),
});

/** The fields of a form, so each is text. */
export const pictureInput = z.object({
  /** That of its check. */
  client_id: field.code(),
  /** From 1. A picture that repeats one changes nothing. */
  position: field.id().refine((position) => position <= MOST_CHECK_PICTURES, 'check_pictures'),
});

const ownCheck = ({ db }: Work, user_id: number, client_id: string): Promise<{ id: number } | undefined> =>
  db
    .selectFrom('vehicle_checks')
    .select('id')
    .where((row) => row.and({ user_id, client_id }))
    .executeTakeFirst();

async function mayCheck(work: Work, user_id: number, vehicle_id: number): Promise<boolean> {
  const shown = await work.db
    .selectFrom('shown_vehicles')
    .select('shown_at')
    .where((row) => row.and({ user_id, vehicle_id }))
    .executeTakeFirst();
  return Boolean(shown) || (await vehicleOfDriver(work, user_id)).vehicle?.id === vehicle_id;
}

async function refuseFlood({ db, now }: Work, user_id: number): Promise<void> {
  const { count } = await db
    .selectFrom('vehicle_checks')
    .select(sql<number>`count(*)`.as('count'))
    .where('user_id', '=', user_id)
    .where('created_at', '>', daysBefore(now, 1))
    .executeTakeFirstOrThrow();
  if (count >= MOST_CHECKS_A_DAY) throw conflict('too_many_checks', { limit: MOST_CHECKS_A_DAY });
}

export async function recordCheck(
  work: Work,
  user_id: number,
  { vehicle_id, client_id, odometer, note = null, ...input }: z.output<typeof checkInput>,
): Promise<{ id: number }> {
  await lockDriver(work, user_id);
  const heard = await ownCheck(work, user_id, client_id);
  if (heard) return heard;
  const vehicle =
    (await mayCheck(work, user_id, vehicle_id)) &&
    (await work.db
      .selectFrom('vehicles')
      .selectAll()
      .where('id', '=', vehicle_id)
      .forNoKeyUpdate()
      .executeTakeFirst());
  if (!vehicle) throw notFound();
  const found = {
    faults: CHECK_ITEMS.filter((item) => input.faults?.includes(item)),
    unsafe: input.unsafe ?? false,
    note,
  };
  if (found.unsafe && found.faults.length === 0 && !note) throw invalid({ faults: 'required' });
  await refuseFlood(work, user_id);

  const check = await work.db
    .insertInto('vehicle_checks')
    .values({
      ...{ vehicle_id, user_id, client_id, odometer, ...found },
      city_id: vehicle.city_id,
      checked_at: phoneTime(work, input.occurred_at, 'occurred_at', input.sent_at),
      search_text: searchText([note]),
      created_at: work.now,
      updated_at: work.now,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  if (!vehicle.archived_at && (found.unsafe || found.faults.length > 0))
    await reportFaults(work, vehicle, found);
  work.announce('vehicle_checks', check.id);
  work.announce('vehicles', vehicle_id);
  return check;
}

export async function addCheckPicture(
  work: Work,
  driverId: number,
  { client_id, position }: z.output<typeof pictureInput>,
  { type, keep }: { type: string; keep: KeepUpload },
): Promise<void> {
  await lockDriver(work, driverId);
  const check = await ownCheck(work, driverId, client_id);
  if (!check) throw notFound();
  const place = { check_id: check.id, position };
  const heard = work.db
    .selectFrom('check_pictures')
    .select('id')
    .where((row) => row.and(place));
  if (await heard.executeTakeFirst()) return;
  await work.db
    .insertInto('check_pictures')
    .values({ ...place, ...(await keep(work)), content_type: type, received_at: work.now })
    .execute();
  work.announce('vehicle_checks', check.id);
}

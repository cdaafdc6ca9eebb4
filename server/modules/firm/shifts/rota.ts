import { sql } from 'kysely';
import type { RosteredShift } from '../../../../domain/entities/shift.ts';
import type { Rota } from '../../../../domain/firm/rota.ts';
import { addLocalDays, dayStart, localDay, mondayOf } from '../../../../domain/time/localTime.ts';
import { fullName, isAnyOf } from '../../../db/expressions.ts';
import { selectRecords } from '../../platform/records/readRecords.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import { readCity } from '../network/readCity.ts';
import { clockedSeconds, rosteredSeconds } from './hours.ts';
import { shiftSource } from './shiftSource.ts';

/** The week that holds `day`. Drivers and shifts with no city belong to every city's rota. */
export async function rotaOf(reading: Reading, cityId: number, day: string | undefined): Promise<Rota> {
  const { time_zone: zone } = await readCity(reading, cityId);
  const from = dayStart(mondayOf(day ?? localDay(reading.now, zone)), zone);
  const span = { userId: sql.ref('users.id'), from, to: addLocalDays(from, 7, zone) };
  const isHere = sql<boolean>`(city_id = ${cityId} or city_id is null)`;
  const shifts = (await selectRecords(reading, shiftSource)
    .where(isHere)
    .where('starts_at', '<', span.to)
    .where('ends_at', '>', from)
    .orderBy('starts_at')
    .execute()) as unknown as RosteredShift[];
  const drivers = await reading.db
    .selectFrom('users')
    .select(['id', fullName('users').as('name')])
    .select([
      rosteredSeconds(span).as('rostered_seconds'),
      clockedSeconds(span, reading.now).as('clocked_seconds'),
    ])
    .where((row) =>
      row.or([
        sql<boolean>`user_type = 'driver' and status = 'active' and archived_at is null and ${isHere}`,
        isAnyOf(
          'id',
          shifts.map((each) => each.user_id),
        ),
      ]),
    )
    .where(inScope(reading.actor, 'users'))
    .orderBy('name')
    .execute();
  const days = Array.from({ length: 7 }, (_, index) => localDay(addLocalDays(from, index, zone), zone));
  return { days, time_zone: zone, drivers, shifts };
}

import { type Expression, type RawBuilder, sql } from 'kysely';
import type { DocumentState } from '../../../../domain/entities/document.ts';
import { generalSettings } from '../../../../domain/settings/general.ts';
import type { Instant } from '../../../../domain/time/instants.ts';

type Value = Expression<unknown>;

/** Read within the query, as a list's rows are described before anything can be awaited. */
const WARNING_DAYS = sql`coalesce((select (value #>> '{}')::int from object_settings
  where level = 'global' and code = 'document_warning_days'), ${sql.lit(generalSettings.document_warning_days.fallback)})`;

/** The local day of an instant in a city, as text. With no city it is that of the firm's first. */
export const dayIn = (cityId: Value, at: Value | Instant): RawBuilder<string> =>
  sql`to_char(${at}::timestamptz at time zone coalesce(
    (select time_zone from cities as own where own.id = ${cityId}),
    (select time_zone from cities where archived_at is null order by id limit 1), 'UTC'), 'YYYY-MM-DD')`;

/** Documents of one sort replace each other: those of a kind, and for the kind `other` of a name. */
function sortOf(document: string): RawBuilder<string> {
  const its = (column: string): Value => sql.ref(`${document}.${column}`);
  return sql`concat(${its('kind')}, case when ${its('kind')} = 'other' then lower(${its('name')}) end)`;
}

// Each holder is asked after by itself. With `or` between them, the store reads every document for each driver.

/** The surrounding query's `documents` row has been followed by one of its sort that lasts longer. */
const isReplacedFor = (holder: 'user_id' | 'vehicle_id'): RawBuilder<boolean> =>
  sql`exists (select from documents as newer
    where ${sql.ref(`newer.${holder}`)} = ${sql.ref(`documents.${holder}`)} and newer.archived_at is null
      and ${sortOf('newer')} = ${sortOf('documents')} and (newer.expires_on, newer.id) > (documents.expires_on, documents.id))`;

export const IS_REPLACED = sql<boolean>`(${isReplacedFor('user_id')} or ${isReplacedFor('vehicle_id')})`;

const firstToRunOut = (
  holder: 'user_id' | 'vehicle_id',
  id: Value | number | null,
): RawBuilder<string | null> =>
  sql`(select min(last_day) from (select max(held.expires_on) as last_day from documents as held
    where ${sql.ref(`held.${holder}`)} = ${id} and held.archived_at is null group by ${sortOf('held')}) as sorts)`;

/** Either id may be null. */
interface Holders {
  userId: Value | number | null;
  vehicleId: Value | number | null;
}

/** The last day on which all of their documents are valid, or null if they have none. */
export const validThrough = ({ userId, vehicleId }: Holders): RawBuilder<string | null> =>
  sql`least(${firstToRunOut('user_id', userId)}, ${firstToRunOut('vehicle_id', vehicleId)})`;

/** A document of the driver or of the vehicle has expired by that local day, which is text such as `2027-03-28`. */
export const hasLapsed = (holders: Holders, day: Value | string): RawBuilder<boolean> =>
  sql`coalesce(${validThrough(holders)} < ${day}, false)`;

/** Of a document that is valid through `lastDay`. It is null if that is. */
export const stateOn = (today: Value, lastDay: Value): RawBuilder<DocumentState | null> =>
  sql`case when ${lastDay} < ${today} then 'lapsed'
    when ${lastDay}::date - ${today}::date <= ${WARNING_DAYS} then 'expiring'
    when ${lastDay} is not null then 'valid' end`;

/** Of the surrounding query's `documents`, by the day in its holder's city. One that was replaced has none. */
export function documentState(now: Instant): RawBuilder<DocumentState | null> {
  const city = sql`coalesce((select city_id from vehicles where id = documents.vehicle_id),
    (select city_id from users where id = documents.user_id))`;
  return sql`case when not ${IS_REPLACED} then ${stateOn(dayIn(city, now), sql`documents.expires_on`)} end`;
}

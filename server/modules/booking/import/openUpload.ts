import type { ImportChoices } from '../../../../domain/booking/import.ts';
import type { City } from '../../../../domain/entities/city.ts';
import type { Place } from '../../../../domain/entities/place.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { companyAt, findCompany } from '../../firm/network/findCompany.ts';
import { loadedMapOf } from '../../geo/maps/loadedMaps.ts';
import { inScope } from '../../platform/records/scope.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { mapNamesOf } from './read/addresses/mapNames.ts';
import { readInThread } from './read/readInThread.ts';
import type { OrdersFile } from './read/readOrders.ts';
import type { SentFile } from './sentFile.ts';

export interface Upload extends SentFile {
  place_id: number;
  /** The site's company, unless another is named for a shared warehouse. */
  company_id?: number;
}

export interface OpenedUpload {
  place: Place;
  companyId: number;
  city: City;
  /** The day of an order that has no times. */
  today: string;
  /** What the company has chosen before, and what it chooses now. */
  mapping: NonNullable<ImportChoices['mapping']>;
  file: OrdersFile;
}

/** Reads a file by the conventions of its site's city. */
export async function openUpload(
  reading: Reading,
  { place_id, company_id, bytes, choices }: Upload,
): Promise<OpenedUpload> {
  const { db, actor, now } = reading;
  const place = await db
    .selectFrom('places')
    .selectAll()
    .where('id', '=', place_id)
    .where('archived_at', 'is', null)
    .where(inScope(actor, 'places'))
    .executeTakeFirst();
  if (!place) throw invalid({ place_id: 'no_such_record' });
  const company = await findCompany(reading, company_id ?? (await companyAt(reading, place)));
  const city = await db
    .selectFrom('cities')
    .selectAll()
    .where('id', '=', company.city_id)
    .executeTakeFirstOrThrow();
  const saved = await db
    .selectFrom('import_mappings')
    .selectAll()
    .where('company_id', '=', company.id)
    .executeTakeFirst();

  const { country, time_zone, currency } = city;
  const today = localDay(now, time_zone);
  const mapping = { ...saved?.mapping, ...choices.mapping };
  const mapNames = mapNamesOf(loadedMapOf(reading, city.id)?.gazetteer);
  const options = {
    ...choices,
    country,
    time_zone,
    currency,
    mapNames,
    mapping,
    now,
    day: choices.day ?? today,
  };
  return {
    place,
    companyId: company.id,
    city,
    today,
    mapping,
    file: await readInThread(bytes, options, reading.signal),
  };
}

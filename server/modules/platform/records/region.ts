import { fieldsOf, type Shape } from '../../../../domain/entities/entity.ts';
import { readPhone } from '../../../../domain/text/phones.ts';
import { localDay, readInstant } from '../../../../domain/time/localTime.ts';
import type { Row } from '../../../db/expressions.ts';
import { type FieldFault, refuseFaults } from '../refusals/refusal.ts';
import type { Reading } from '../work/work.ts';

/** What a phone number or a time with no offset is read against. Null is "cannot tell". */
export interface Region {
  country: string | null;
  time_zone: string | null;
}

/** For a record that has no city: whatever all of the firm's cities agree on. */
export async function firmRegion({ db }: Reading): Promise<Region> {
  const cities = await db
    .selectFrom('cities')
    .select(['country', 'time_zone'])
    .where('archived_at', 'is', null)
    .execute();
  const agreed = (values: string[]): string | null =>
    new Set(values).size === 1 ? (values[0] ?? null) : null;
  return {
    country: agreed(cities.map((city) => city.country)),
    time_zone: agreed(cities.map((city) => city.time_zone)),
  };
}

export async function regionOf(reading: Reading, cityId: number | null): Promise<Region> {
  if (cityId === null) return firmRegion(reading);
  const city = reading.db.selectFrom('cities').select(['country', 'time_zone']).where('id', '=', cityId);
  return city.executeTakeFirstOrThrow();
}

export const zoneOfCity = async (reading: Reading, cityId: number | null): Promise<string> =>
  (await regionOf(reading, cityId)).time_zone ?? 'UTC';

export const todayIn = async (reading: Reading, cityId: number | null): Promise<string> =>
  localDay(reading.now, await zoneOfCity(reading, cityId));

const hasOffset = (text: string): boolean => /[T ].*(Z|[+-]\d)/.test(text);

/** Gives `input` with its phones in E.164 and its times in UTC. `prefix` goes before a bad field's name. */
export function localise<T extends Row>(shape: Shape, input: T, region: Region, prefix = ''): T {
  const values: Row = { ...input };
  const faults: Record<string, FieldFault> = {};
  for (const { name, kind } of fieldsOf(shape)) {
    const text = input[name];
    if (typeof text !== 'string') continue;

    if (kind === 'phone') {
      values[name] = readPhone(text, region.country);
      if (!values[name]) faults[prefix + name] = region.country ? 'phone' : 'phone_needs_code';
    } else if (kind === 'instant') {
      values[name] = readInstant(text, region.time_zone ?? 'UTC');
      if (!values[name]) faults[prefix + name] = 'instant';
      else if (!region.time_zone && !hasOffset(text)) faults[prefix + name] = 'instant_needs_offset';
    }
  }
  refuseFaults(faults);
  return values as T;
}

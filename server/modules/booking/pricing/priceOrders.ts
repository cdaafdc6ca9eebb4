import { sql } from 'kysely';
import type { City } from '../../../../domain/entities/city.ts';
import type { Company } from '../../../../domain/entities/company.ts';
import type { Service } from '../../../../domain/entities/service.ts';
import type { Rates, Trip } from '../../../../domain/money/pricing.ts';
import { driverPrice, mergeLines, priceTrips, ratesOf } from '../../../../domain/money/pricing.ts';
import type { VisitInput } from '../../../../domain/orders/input.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { wallClock } from '../../../../domain/time/localTime.ts';
import type { Area } from '../../firm/network/geography.ts';
import { areaHolding } from '../../firm/network/geography.ts';
import type { NewMoneyLine } from '../../lifecycle/money/money.ts';
import type { Reading } from '../../platform/work/work.ts';

/** The most particular card applies, and a service is more particular than a company. */
export async function ratesFor(
  { db }: Reading,
  company: Company,
  service: Service | undefined,
): Promise<Rates> {
  const card = await db
    .selectFrom('rate_cards')
    .selectAll()
    .where('city_id', '=', company.city_id)
    .where(sql<boolean>`(company_id is null or company_id = ${company.id})`)
    .where(sql<boolean>`(service_id is null or service_id = ${service?.id ?? 0})`)
    .orderBy(sql`service_id is null`)
    .orderBy(sql`company_id is null`)
    .limit(1)
    .executeTakeFirst();
  return ratesOf(company, service, card);
}

interface Carriage extends Pick<Trip, 'metres' | 'grams'> {
  dropOff: Pick<VisitInput, 'postal_code' | 'location'>;
  jobAt: Instant;
}

/** It runs for each row of an import, so it works out only what these rates ask for. */
export async function tripOf(
  areasIn: (cityId: number) => Promise<Area[]>,
  rates: Rates,
  city: Pick<City, 'id' | 'time_zone'>,
  { metres, grams, dropOff, jobAt }: Carriage,
): Promise<Trip> {
  const asksArea = rates.zones.some((zone) => zone.service_area_id);
  return {
    metres,
    grams,
    postal_code: dropOff.postal_code,
    service_area_id: asksArea ? areaHolding(await areasIn(city.id), dropOff.location ?? null) : null,
    localTime: rates.surcharges.length > 0 ? wallClock(jobAt, city.time_zone) : '',
  };
}

/** The charges and the usual pay of each order of a booking. */
export function priceLines(rates: Rates, settings: Settings, trips: readonly Trip[]): NewMoneyLine[][] {
  return priceTrips(rates, trips, settings.rate_distance_unit).map((charges, index) => [
    ...charges.map((line) => ({ ...line, kind: 'charge' as const })),
    { kind: 'pay', reason: 'delivery', amount: driverPrice(settings, trips[index]?.metres ?? 0) },
  ]);
}

/** What must be added to the lines `before` to make them `after`. */
export const linesBetween = (
  before: readonly NewMoneyLine[],
  after: readonly NewMoneyLine[],
): NewMoneyLine[] => mergeLines([...after, ...before.map((line) => ({ ...line, amount: -line.amount }))]);

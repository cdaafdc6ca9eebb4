import { sql } from 'kysely';
import type { City } from '../../../../domain/entities/city.ts';
import type { Company } from '../../../../domain/entities/company.ts';
import type { RateCard } from '../../../../domain/entities/rateCard.ts';
import type { Service } from '../../../../domain/entities/service.ts';
import { metresBetween } from '../../../../domain/geo/points.ts';
import type { DueLine } from '../../../../domain/money/ledger/dueLines.ts';
import { dueLines } from '../../../../domain/money/ledger/dueLines.ts';
import { newFacts } from '../../../../domain/money/ledger/facts.ts';
import type { BaseRates, PayRates, Tariff, Trip } from '../../../../domain/money/pricing.ts';
import { driverPrice, ratesOf, termsOf } from '../../../../domain/money/pricing.ts';
import type { VisitInput } from '../../../../domain/orders/input.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { wallClock } from '../../../../domain/time/localTime.ts';
import type { Area } from '../../firm/network/geography.ts';
import { areaHolding } from '../../firm/network/geography.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { Quotation } from './requote.ts';

/** The most particular card applies, and a service is more particular than a company. */
export function cardFor(
  { db }: Reading,
  company: Pick<Company, 'id' | 'city_id'>,
  service: Service | undefined,
): Promise<RateCard | undefined> {
  return db
    .selectFrom('rate_cards')
    .selectAll()
    .where('city_id', '=', company.city_id)
    .where(sql<boolean>`(company_id is null or company_id = ${company.id})`)
    .where(sql<boolean>`(service_id is null or service_id = ${service?.id ?? 0})`)
    .orderBy(sql`service_id is null`)
    .orderBy(sql`company_id is null`)
    .limit(1)
    .executeTakeFirst();
}

interface Carriage extends Pick<Trip, 'metres' | 'grams'> {
  pickup: Pick<VisitInput, 'location'>;
  dropOff: Pick<VisitInput, 'postal_code' | 'location'>;
  jobAt: Instant;
}

const baseRatesOf = <R extends Pick<Service, keyof BaseRates>>({
  delivery_fee,
  cost_per_mile,
}: R): Pick<R, keyof BaseRates> => ({ delivery_fee, cost_per_mile });

export function tariffOf(
  company: BaseRates,
  service: Service | undefined,
  card: RateCard | undefined,
  pay: PayRates,
): Tariff {
  const { drop_fixed_cost, drop_max_distance, drop_distance_cost, rate_distance_unit } = pay;
  return {
    company: baseRatesOf(company),
    service: service && { id: service.id, ...baseRatesOf(service) },
    card,
    pay: { drop_fixed_cost, drop_max_distance, drop_distance_cost, rate_distance_unit },
  };
}

/** It runs for each row of an import, so it works out only what these rates ask for. */
export async function quote(
  areasIn: (cityId: number) => Promise<Area[]>,
  tariff: Tariff,
  city: Pick<City, 'id' | 'time_zone'>,
  { metres, grams, pickup, dropOff, jobAt }: Carriage,
): Promise<Quotation> {
  const rates = ratesOf(tariff.company, tariff.service, tariff.card);
  const asksArea = rates.zones.some((zone) => zone.service_area_id);
  const trip = {
    metres,
    straightMetres:
      pickup.location && dropOff.location
        ? Math.round(metresBetween(pickup.location, dropOff.location))
        : null,
    grams,
    postal_code: dropOff.postal_code,
    service_area_id: asksArea ? areaHolding(await areasIn(city.id), dropOff.location ?? null) : null,
    localTime: rates.surcharges.length > 0 ? wallClock(jobAt, city.time_zone) : '',
  };
  return {
    tariff,
    terms: termsOf(rates, trip, tariff.pay.rate_distance_unit),
    drop_pay: driverPrice(tariff.pay, metres ?? 0),
  };
}

/** The first lines of each order of a booking. */
export const firstLines = (booking: readonly Quotation[]): DueLine[][] =>
  dueLines(booking.map(({ terms, drop_pay }) => newFacts(terms, drop_pay)));

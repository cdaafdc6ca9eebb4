import { memoize } from '../../../../domain/collections/memoize.ts';
import type { City } from '../../../../domain/entities/city.ts';
import type { Company } from '../../../../domain/entities/company.ts';
import { fieldsOf } from '../../../../domain/entities/entity.ts';
import type { Place } from '../../../../domain/entities/place.ts';
import type { Service } from '../../../../domain/entities/service.ts';
import type { WayPoint } from '../../../../domain/entities/wayPoint.ts';
import type { Tariff } from '../../../../domain/money/pricing.ts';
import type { OrderInput } from '../../../../domain/orders/input.ts';
import { orderInput } from '../../../../domain/orders/input.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { Row } from '../../../db/expressions.ts';
import { companyAt, findCompany, findService } from '../../firm/network/findCompany.ts';
import type { Area } from '../../firm/network/geography.ts';
import { areasOf } from '../../firm/network/geography.ts';
import { loadTravel, type TravelIn } from '../../geo/travel/CityTravel.ts';
import { cardFor, tariffOf } from '../../lifecycle/money/priceOrders.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { PlaceOrder } from '../addresses/placeOrders.ts';
import { placerOfNew } from '../addresses/placeOrders.ts';
import type { Diary } from '../hours/diary.ts';
import { diaryFor } from '../hours/diary.ts';
import { type CustomerSeconds, customerSecondsFor } from './doorTimes.ts';

/** The firm's records that drafting an order reads. Orders that are drafted together share them, and read each once. */
export interface LookUps {
  company: (id: number | undefined) => Promise<Company>;
  checkReferences: (order: OrderInput) => Promise<void>;
  site: (id: number) => Promise<Place | undefined>;
  companyAt: (place: Place) => Promise<number | undefined>;
  city: (id: number) => Promise<City>;
  settings: (cityId: number, companyId: number, placeId?: number) => Promise<Settings>;
  service: (id: number | null) => Promise<Service | undefined>;
  tariff: (
    company: Company,
    service: Service | undefined,
    settings: Settings,
    placeId?: number,
  ) => Promise<Tariff>;
  areas: (cityId: number) => Promise<Area[]>;
  wayPoints: (company: Company) => Promise<Pick<WayPoint, 'id' | 'location'>[]>;
  customerSeconds: CustomerSeconds;
  pins: PlaceOrder;
  /** Without one, an order may be at any hour. */
  diary: Diary | undefined;
  travel: () => Promise<TravelIn>;
}

const REFERENCES = fieldsOf(orderInput.shape).filter(({ target }) => target);

const referencesIn = (order: Row): string => JSON.stringify(REFERENCES.map(({ name }) => order[name]));

async function wayPointsOf({ db }: Reading, company: Company): ReturnType<LookUps['wayPoints']> {
  if (company.way_point_ids.length === 0) return [];
  return db
    .selectFrom('way_points')
    .select(['id', 'location'])
    .where('id', 'in', company.way_point_ids)
    .where('city_id', '=', company.city_id)
    .where('archived_at', 'is', null)
    .orderBy('id')
    .execute();
}

/** For any of `orders`. An answer stays as it was first read, so they are for one batch or one file. */
export function lookUpsFor(reading: Reading, orders: readonly OrderInput[]): LookUps {
  const { db } = reading;
  return {
    company: memoize((id) => findCompany(reading, id)),
    checkReferences: memoize(
      (order: OrderInput) => checkReferences(reading, orderInput.shape, order),
      referencesIn,
    ),
    site: memoize((id) => db.selectFrom('places').selectAll().where('id', '=', id).executeTakeFirst()),
    companyAt: memoize(
      (place: Place) => companyAt(reading, place),
      ({ id }) => String(id),
    ),
    city: memoize((id) => db.selectFrom('cities').selectAll().where('id', '=', id).executeTakeFirstOrThrow()),
    settings: memoize((city_id, company_id, place_id) =>
      settingsFor(reading, { city_id, company_id, place_id }),
    ),
    service: memoize((id) => findService(reading, id)),
    tariff: memoize<Parameters<LookUps['tariff']>, Promise<Tariff>>(
      async (company, service, settings) =>
        tariffOf(company, service, await cardFor(reading, company, service), settings),
      (company, service, _settings, placeId) => `${company.id} ${service?.id} ${placeId}`,
    ),
    areas: memoize((cityId) => areasOf(reading, cityId)),
    wayPoints: memoize(
      (company) => wayPointsOf(reading, company),
      ({ id }) => id,
    ),
    customerSeconds: customerSecondsFor(reading),
    pins: placerOfNew(reading, orders),
    diary: diaryFor(reading),
    travel: memoize(() => loadTravel(reading)),
  };
}

import type { PublicPage } from '../../../../domain/booking/publicBookings.ts';
import type { BookingPage } from '../../../../domain/entities/bookingPage.ts';
import type { City } from '../../../../domain/entities/city.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { lookUpsFor } from '../../booking/orders/lookUps.ts';
import { loadedMapOf } from '../../geo/maps/loadedMaps.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';
import { paymentsOf } from './rules.ts';

/** A page that is on, and whose city's map is there to find addresses on. */
export type OpenPage = BookingPage & { city: City };

async function pagesOn(reading: Reading, id?: number): Promise<OpenPage[]> {
  const on = reading.db.selectFrom('booking_pages').selectAll().where('is_on', '=', true).orderBy('id');
  const pages = await (id ? on.where('id', '=', id) : on).execute();
  const cityOf = lookUpsFor(reading, []).city;
  const mapped = pages.filter(({ city_id }) => loadedMapOf(reading, city_id));
  return Promise.all(mapped.map(async (page) => ({ ...page, city: await cityOf(page.city_id) })));
}

export async function openPage(reading: Reading, id: number): Promise<OpenPage> {
  const [page] = await pagesOn(reading, id);
  if (!page) throw notFound('booking_page_off');
  return page;
}

export async function publicPages(reading: Reading): Promise<PublicPage[]> {
  const pages = await pagesOn(reading);
  if (pages.length === 0) return [];
  const settings = await settingsFor(reading);
  const services = await reading.db
    .selectFrom('services')
    .select(['id', 'name'])
    .where(
      isAnyOf(
        'id',
        pages.flatMap(({ service_ids }) => service_ids),
      ),
    )
    .orderBy('id')
    .execute();
  return pages
    .map((page) => {
      const { id, city, most_weight, terms, free_cancel_minutes, late_refund_percent } = page;
      return {
        ...{ id, most_weight, terms, free_cancel_minutes, late_refund_percent },
        city_name: city.name,
        time_zone: city.time_zone,
        payments: paymentsOf(page, settings),
        services: services.filter((each) => page.service_ids.includes(each.id)),
      };
    })
    .filter(({ payments }) => payments.length > 0);
}

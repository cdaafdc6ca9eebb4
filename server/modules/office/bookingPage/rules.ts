import * as z from 'zod';
import type { PublicPage } from '../../../../domain/booking/publicBookings.ts';
import { PUBLIC_PAYMENTS } from '../../../../domain/booking/publicBookings.ts';
import type { BookingPage } from '../../../../domain/entities/bookingPage.ts';
import { bookingPage } from '../../../../domain/entities/bookingPage.ts';
import { METRES_PER_MILE } from '../../../../domain/geo/points.ts';
import { totalOf } from '../../../../domain/money/ledger/dueLines.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { lookUpsFor } from '../../booking/orders/lookUps.ts';
import { brandOf } from '../../firm/brand/brandOf.ts';
import { companies } from '../../firm/network/rules.ts';
import { loadedMapOf } from '../../geo/maps/loadedMaps.ts';
import { firstLines, quote } from '../../lifecycle/money/priceOrders.ts';
import { hasMail } from '../../platform/mail/mailer.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { createRecord } from '../../platform/records/saveRecord.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { takesCards } from '../cards/payLink.ts';

/** Tracking pages and customers' messages show its name. */
async function makeCompany(work: Work, city_id: number): Promise<number> {
  const name = `${(await brandOf(work)).name.slice(0, 240)} online`;
  return (await createRecord(work, companies, { name, city_id, postal_code: '-' })).id;
}

export const paymentsOf = (
  { by_card, on_collection }: BookingPage,
  settings: Settings,
): PublicPage['payments'] =>
  PUBLIC_PAYMENTS.filter((each) => (each === 'card' ? by_card && takesCards(settings) : on_collection));

/** What a trip of one mile costs with the cheapest service. */
async function samplePrice(reading: Reading, page: BookingPage): Promise<number> {
  const lookUps = lookUpsFor(reading, []);
  const [owner, city] = [await lookUps.company(page.company_id), await lookUps.city(page.city_id)];
  const settings = await lookUps.settings(city.id, owner.id);
  const prices = [];
  for (const id of page.service_ids.length > 0 ? page.service_ids : [owner.service_id]) {
    const tariff = await lookUps.tariff(owner, await lookUps.service(id), settings);
    const centre = { location: city.location };
    const trip = {
      metres: METRES_PER_MILE,
      grams: 1000,
      pickup: centre,
      dropOff: centre,
      jobAt: reading.now,
    };
    prices.push(totalOf(firstLines([await quote(lookUps.areas, tariff, city, trip)]).flat(), 'charge'));
  }
  return Math.min(...prices);
}

export const readinessReply = z.object({
  url: z.string(),
  has_price: z.boolean(),
  has_map: z.boolean(),
  takes_cards: z.boolean(),
  has_mail: z.boolean(),
});

export async function readinessOf(
  reading: Reading,
  page: BookingPage,
): Promise<z.output<typeof readinessReply>> {
  return {
    url: `${reading.publicUrl}/book`,
    has_price: (await samplePrice(reading, page)) > 0,
    has_map: Boolean(loadedMapOf(reading, page.city_id)),
    takes_cards: takesCards(await settingsFor(reading)),
    has_mail: await hasMail(reading),
  };
}

async function refuseUnready(work: Work, page: BookingPage): Promise<void> {
  const { has_price, has_map } = await readinessOf(work, page);
  if (!has_price) throw invalid({ is_on: 'page_needs_price' });
  if (!has_map) throw invalid({ is_on: 'page_needs_map' });
  const settings = await settingsFor(work, { city_id: page.city_id });
  if (settings.tax_percent === null) throw invalid({ is_on: 'page_needs_tax' });
  if (paymentsOf(page, settings).length === 0) throw invalid({ is_on: 'page_needs_payment' });
}

export const bookingPages: RecordRules<BookingPage> = {
  entity: bookingPage,
  async derive(work, draft, before) {
    if (before && before.city_id !== draft.city_id) throw invalid({ city_id: 'page_keeps_city' });
    const company_id = before?.company_id ?? (await makeCompany(work, draft.city_id));
    if (draft.is_on && !before?.is_on) await refuseUnready(work, { ...draft, company_id });
    return { company_id };
  },
};

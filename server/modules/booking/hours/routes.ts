import * as z from 'zod';
import { hoursOn } from '../../../../domain/booking/hours/openHours.ts';
import { slotsOn } from '../../../../domain/booking/hours/slots.ts';
import type { SlotLoad } from '../../../../domain/booking/openDays.ts';
import { openDayReply, slotLoadReply } from '../../../../domain/booking/openDays.ts';
import { daysFrom } from '../../../../domain/booking/repeats.ts';
import { deliverySlot } from '../../../../domain/entities/deliverySlot.ts';
import { id, optional } from '../../../../domain/entities/fields.ts';
import { orderInput } from '../../../../domain/orders/input.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { selectRecords, tableSource } from '../../platform/records/readRecords.ts';
import { checkReferences } from '../../platform/records/references.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';
import { lookUpsFor } from '../orders/lookUps.ts';
import { firmTimesOf, loadCityHours } from './cityHours.ts';
import { countTaken } from './countTaken.ts';
import type { OrderTrip } from './diary.ts';
import { openDaysOfTrip } from './openDays.ts';

const MOST_DAYS = 31;
const days = z.coerce.number().int().min(1).max(MOST_DAYS).default(14);

const tripQuery = z.object({
  company_id: optional(id()),
  place_id: optional(id()),
  service_id: optional(id()),
  lat: z.coerce.number().min(-90).max(90).optional(),
  lng: z.coerce.number().min(-180).max(180).optional(),
  days,
});

async function askedTrip(reading: Reading, query: z.output<typeof tripQuery>): Promise<OrderTrip> {
  const { place_id = null, service_id, lat, lng } = query;
  await checkReferences(reading, orderInput.shape, { place_id, service_id });
  const lookUps = lookUpsFor(reading, []);
  const site = place_id ? await lookUps.site(place_id) : undefined;
  const company = await lookUps.company(
    query.company_id ?? reading.actor?.apiKey?.company_id ?? (site && (await lookUps.companyAt(site))),
  );
  return {
    city: await lookUps.city(company.city_id),
    placeId: place_id,
    location: lat === undefined || lng === undefined ? null : { lat, lng },
    serviceId: service_id ?? company.service_id,
  };
}

async function slotLoads(reading: Reading, cityId: number, count: number): Promise<SlotLoad[]> {
  const { time_zone } = await readCity(reading, cityId);
  const hours = await loadCityHours(reading, cityId, time_zone);
  if (!hours) return [];
  const seen = await selectRecords(reading, tableSource(deliverySlot))
    .where('city_id', '=', cityId)
    .execute();
  const loads: SlotLoad[] = [];
  for (const day of daysFrom(localDay(reading.now, time_zone), count)) {
    if (hoursOn(day, firmTimesOf(hours), hours.holidaysAt(null), time_zone).spans.length === 0) continue;
    const taken = await countTaken(reading, hours, day);
    for (const { id, capacity, service_area_id, service_ids } of hours.slots) {
      const user = { areaIds: service_area_id ? [service_area_id] : [], serviceId: service_ids[0] ?? null };
      const isOn = slotsOn(day, hours.slots, user, time_zone)?.some((slot) => slot.id === id);
      if (isOn && seen.some((each) => each.id === id))
        loads.push({ id, day, capacity, taken: taken.get(id) ?? 0 });
    }
  }
  return loads;
}

export function hoursRoutes(api: Api): void {
  const response = { 200: z.array(openDayReply) };
  api.get(
    '/orders/open_days',
    { config: allow('orders', 'create'), schema: { querystring: tripQuery, response } },
    async (request) => {
      const reading = readingFor(request);
      return openDaysOfTrip(reading, await askedTrip(reading, request.query), request.query.days);
    },
  );
  api.get(
    '/cities/:id/slot_loads',
    {
      config: allow('delivery_slots', 'read'),
      schema: { params: byId, querystring: z.object({ days }), response: { 200: z.array(slotLoadReply) } },
    },
    (request) => slotLoads(readingFor(request), request.params.id, request.query.days),
  );
}

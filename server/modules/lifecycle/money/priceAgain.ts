import { valueAt } from '../../../../domain/collections/lists.ts';
import type { Tariff } from '../../../../domain/money/pricing.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { findService } from '../../firm/network/findCompany.ts';
import { areasOf } from '../../firm/network/geography.ts';
import type { Distance } from '../../geo/travel/distanceBetween.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { jobsOfAll, mainJob } from '../goods/jobs.ts';
import { lockOrders } from '../orders/orderRows.ts';
import { keepEstimatedPrices } from './estimatedPrices.ts';
import { cardFor, quote, tariffOf } from './priceOrders.ts';
import { keptTariff, requote } from './requote.ts';

/** A time that the recipient chose brings no surcharge, and takes none away. */
export const bookedTimeOf = ({ booked_job_at, job_at }: OrderRow): Instant => booked_job_at ?? job_at;

/** The rates that the order was booked under. Another service brings its own, and its card if it has one. */
async function tariffFor(work: Work, order: OrderRow): Promise<Tariff> {
  const { db } = work;
  const booked = await keptTariff(work, order);
  if (booked && (booked.service?.id ?? null) === order.service_id) return booked;
  const company = await db
    .selectFrom('companies')
    .selectAll()
    .where('id', '=', order.company_id)
    .executeTakeFirstOrThrow();
  const service = await findService(work, order.service_id);
  const card = await cardFor(work, company, service);
  if (!booked) return tariffOf(company, service, card, await settingsFor(work, order));
  const staysOnCard = !card?.service_id && !booked.card?.service_id;
  return tariffOf(booked.company, service, staysOnCard ? booked.card : card, booked.pay);
}

/**
 * Call it after a change of address, time, weight or service, with the new distance if a pin has moved. The price is
 * frozen once the goods have been collected.
 */
export async function priceAgain(
  work: Work,
  orderIds: readonly number[],
  measured?: Distance,
): Promise<void> {
  const jobs = await jobsOfAll(work, orderIds);
  for (const order of (await lockOrders(asSystem(work), orderIds)).values()) {
    const own = valueAt(jobs, order.id);
    const isCollected = own.some(({ kind, status }) => kind === 'pickup' && status === 'done');
    const trip = { order, pickup: mainJob(own, 'pickup'), delivery: mainJob(own, 'delivery') };
    const isFrozen = isCollected || order.money_facts.attempts.length > 0 || hasEnded(order.status);
    if (measured && !isFrozen)
      await work.db.deleteFrom('estimated_prices').where('order_id', '=', order.id).execute();
    // A driver's pay by distance follows the pins even then.
    if (measured?.awaits_road) await keepEstimatedPrices(work, [trip], !isFrozen);
    if (isFrozen) continue;
    const city = { id: order.city_id, time_zone: await zoneOfCity(work, order.city_id) };
    const carriage = {
      metres: order.distance,
      grams: order.weight,
      pickup: trip.pickup,
      dropOff: trip.delivery,
      jobAt: bookedTimeOf(order),
    };
    await requote(
      work,
      order.id,
      await quote((cityId) => areasOf(work, cityId), await tariffFor(work, order), city, carriage),
    );
  }
}

// How long a visit takes: what its order says, or else its customer, its site, and last the setting.
import { type RawBuilder, sql } from 'kysely';
import { memoize } from '../../../../domain/collections/memoize.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { loadingSeconds } from '../../lifecycle/goods/depotLeg.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';

type Door = Partial<Pick<Job, 'email' | 'phone' | 'postal_code'> & Pick<OrderRow, 'customer_id'>>;
export type CustomerSeconds = (companyId: number, door: Door) => Promise<number | null>;

/** A file or a standing order names no customer. They are known by their email or phone, but not at another postcode. */
function isTheirs({ customer_id, email = null, phone = null, postal_code }: Door): RawBuilder<boolean> {
  if (customer_id) return sql`id = ${customer_id}`;
  const postcode = postal_code?.replaceAll(' ', '').toUpperCase();
  return sql`((email = ${email} or mobile = ${phone} or phone = ${phone}) and archived_at is null
    and ${postcode ? sql`upper(replace(postal_code, ' ', '')) = ${postcode}` : true})`;
}

/** Most companies have no such customer, and their orders then cost no look-up each. */
export function customerSecondsFor({ db }: Reading): CustomerSeconds {
  async function find(companyId: number, which: RawBuilder<boolean>): Promise<number | null> {
    const found = await db
      .selectFrom('customers')
      .select('service_seconds')
      .where('service_seconds', 'is not', null)
      .where(sql<boolean>`(company_id = ${companyId} or company_id is null) and ${which}`)
      .orderBy('company_id')
      .orderBy('id')
      .limit(1)
      .executeTakeFirst();
    return found?.service_seconds ?? null;
  }
  const hasAny = memoize(async (companyId: number) => (await find(companyId, sql`true`)) !== null);
  return async (companyId, door) => ((await hasAny(companyId)) ? find(companyId, isTheirs(door)) : null);
}

/** What a visit of a stored order would be given if it stated no time. */
export async function usualSeconds(from: Reading, order: OrderRow, job: Job): Promise<number> {
  if (job.kind !== 'delivery') return loadingSeconds(from, order, job.place_id);
  const site = from.db
    .selectFrom('places')
    .select('delivery_service_seconds')
    .where('id', '=', order.place_id);
  return (
    (await customerSecondsFor(from)(order.company_id, { ...job, customer_id: order.customer_id })) ??
    (await site.executeTakeFirst())?.delivery_service_seconds ??
    (await settingsFor(from, order)).delivery_service_seconds
  );
}

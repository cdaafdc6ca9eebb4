import { sql } from 'kysely';
import type { ShopSale } from '../../../../domain/booking/shopSales.ts';
import { nth } from '../../../../domain/collections/lists.ts';
import type { City } from '../../../../domain/entities/city.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { keysOf } from '../../../../domain/orders/placement.ts';
import { daysBefore } from '../../../../domain/time/instants.ts';
import { lockNamed } from '../../../db/lockNamed.ts';
import type { ShopOrderRow } from '../../../db/tables/shops.ts';
import type { Work } from '../../platform/work/work.ts';
import { releaseUndoneIds } from '../import/undoImport.ts';
import { BUYER_DAYS } from './forgetBuyers.ts';
import { contactsOf } from './read/readFields.ts';
import type { ShopInCity } from './shopRows.ts';

/** The external id for a shop's order, and our order if that is here already. */
interface Claim {
  externalId: string;
  orderId?: number;
}

type Holder = Pick<Job, 'email' | 'phone' | 'address_line_1' | 'postal_code'> & {
  id: number;
  external_id: string;
  /** It is another shop order's, or was cancelled so long ago that this is a new start. */
  is_taken: boolean;
};

async function holdersOf(
  { db, now }: Work,
  companyId: number,
  externalIds: readonly string[],
): Promise<Holder[]> {
  const { rows } = await sql<Holder>`
    select orders.id, external_id, email, phone, address_line_1, postal_code,
      exists (select from shop_orders where order_id = orders.id)
        or coalesce(orders.status <> 'delivery_done' and ended_at < ${daysBefore(now, BUYER_DAYS)}, false) as is_taken
    from unnest(${externalIds}::text[]) as wanted,
      lateral (select * from orders where company_id = ${companyId} and external_id = wanted offset 0) as orders,
      lateral (select * from jobs where order_id = orders.id and main and kind = 'delivery' limit 1) as door`.execute(
    db,
  );
  return rows;
}

function isSameBuyer(holder: Holder, sale: ShopSale, city: City): boolean {
  const { email, phone } = contactsOf(sale, city);
  const { house } = keysOf(sale);
  return Boolean(
    (email && email === holder.email) ||
      (phone && phone === holder.phone) ||
      (house && house === keysOf(holder).house),
  );
}

/**
 * An order goes by its shop's number, as it does when it is imported from that shop's file. Where the company has
 * given that number to another order, as a second shop does, it becomes `1001-2`.
 */
export async function claimNumbers(
  work: Work,
  { shop, city }: ShopInCity,
  rows: readonly (ShopOrderRow & { sale: ShopSale })[],
): Promise<Map<number, Claim>> {
  const claims = new Map<number, Claim>();
  if (rows.length === 0) return claims;
  // The lock that a company's imports take.
  await lockNamed(work.db, 'import', shop.company_id);
  await releaseUndoneIds(
    work,
    shop.company_id,
    rows.map(({ number }) => number),
  );
  const claimed = new Set<string>();
  for (let turn = 1; claims.size < rows.length; turn++) {
    const open = rows.filter(({ id }) => !claims.has(id));
    const externalIds = open.map(({ number }) => (turn === 1 ? number : `${number}-${turn}`));
    const holders = await holdersOf(work, shop.company_id, externalIds);
    for (const [index, { id, sale }] of open.entries()) {
      const externalId = nth(externalIds, index);
      const holder = holders.find(({ external_id }) => external_id === externalId);
      if (claimed.has(externalId) || (holder && (holder.is_taken || !isSameBuyer(holder, sale, city))))
        continue;
      claimed.add(externalId);
      claims.set(id, { externalId, orderId: holder?.id });
    }
  }
  return claims;
}

import { sql } from 'kysely';
import { nth } from '../../../domain/collections/lists.ts';
import { pick } from '../../../domain/collections/random.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import { storeNotices } from '../../modules/booking/shops/notices.ts';
import { readWooOrder } from '../../modules/booking/shops/read/readWooOrder.ts';
import { connectShop } from '../../modules/booking/shops/saveShop.ts';
import type { Work } from '../../modules/platform/work/work.ts';
import { merchantSites } from '../merchantSites.ts';
import { FLORIST } from '../merchants.ts';
import { person } from '../people.ts';
import { REGION } from '../seedFirm.ts';
import type { Town } from '../town.ts';

const SHOP_NAME = `${FLORIST.name} online`;
const FIRST_NUMBER = 1041;

/** What sets each sale apart, in turn. The unpaid one and the collected one are not booked. */
const SALES = [
  {},
  { payment_method: 'cod', payment_method_title: 'Cash on delivery' },
  { status: 'pending' },
  { customer_note: 'It is a surprise, so please do not ring ahead.' },
  { shipping_lines: [{ method_id: 'local_pickup', method_title: 'Collect from the shop' }] },
  {},
];

/** It has no address and no keys, like a shop whose webhooks were added by hand, so nothing is ever sent to it. */
export async function openShop(work: Work, town: Town): Promise<void> {
  if (await work.db.selectFrom('shops').select('id').executeTakeFirst()) return;
  const [site] = await merchantSites(work, FLORIST);
  if (!site) return;
  await connectShop(work, site.company_id, { kind: 'woocommerce', name: SHOP_NAME, place_id: site.id });
  await sellOnline(work, town, SALES.length);
}

/** As WooCommerce sends it. */
function wooOrder(id: number, town: Town, now: Instant): object {
  const { address_line_1, postal_code } = pick(town.addresses);
  const { mobile: phone, ...buyer } = person(id);
  const [name, pence] = pick(FLORIST.goods);
  return {
    ...{ id, status: 'processing', currency: REGION.currency, total: pence / 100, payment_method: 'stripe' },
    ...{ date_created_gmt: now, date_modified_gmt: now },
    billing: {
      ...buyer,
      phone,
      address_1: address_line_1,
      postcode: postal_code,
      city: town.name,
      country: 'GB',
    },
    line_items: [{ name, quantity: 1, price: pence / 100 }],
    shipping_lines: [{ method_id: 'flat_rate', method_title: 'Local delivery' }],
    ...nth(SALES, id - FIRST_NUMBER),
  };
}

/** The shop's next orders, which go the way of any webhook that has arrived. */
export async function sellOnline(work: Work, town: Town, count: number): Promise<void> {
  const shop = await work.db
    .selectFrom('shops')
    .select(['id', sql<number>`(select count(*) from shop_orders where shop_id = shops.id)`.as('sold')])
    .where('name', '=', SHOP_NAME)
    .executeTakeFirst();
  if (!shop) return;
  const heard = { how: 'created', shop_id: shop.id, delivery_id: null, heard_at: work.now } as const;
  const orders = Array.from({ length: count }, (_, index) =>
    readWooOrder(wooOrder(FIRST_NUMBER + shop.sold + index, town, work.now)),
  );
  await storeNotices(
    work,
    orders.flatMap((order) => (order ? { ...order, ...heard } : [])),
  );
}

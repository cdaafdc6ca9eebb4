import type { UseQueryResult } from '@tanstack/react-query';
import { useQuery } from '@tanstack/react-query';
import { mayI } from '../../dataProviders/authProvider.ts';
import { call } from '../../dataProviders/http.ts';
import type { Shop, ShopChanges } from '../../domain/booking/shops.ts';

/** Orders arrive by themselves, so the pages keep looking. */
export const LOOK_AGAIN = { refetchInterval: 4000 };

export const SHOP_OUTCOME = { failed: 'shops.failed', changes: ['shops'] };

export const KIND_NAMES = { woocommerce: 'WooCommerce', shopify: 'Shopify' };

export const useShops = (company_id?: number): UseQueryResult<Shop[]> =>
  useQuery({
    queryKey: ['shops', 'list', company_id],
    queryFn: () => call('GET /shops', { query: { company_id } }),
    enabled: mayI('shops', 'read'),
    ...LOOK_AGAIN,
  });

export const useShop = (id: number): UseQueryResult<Shop> =>
  useQuery({
    queryKey: ['shops', id],
    queryFn: () => call('GET /shops/{id}', { params: { id } }),
    ...LOOK_AGAIN,
  });

export const changeShop = ({ id }: Shop, shop: ShopChanges): Promise<Shop> =>
  call('PUT /shops/{id}', { params: { id }, body: { shop } });

/** Tests the keys and, if they work, registers the webhooks. A failure stays on the shop, whose page shows it. */
export async function setUpShop({ id, has_api, registered_at }: Shop): Promise<void> {
  if (!has_api) return;
  await call('POST /shops/{id}/test', { params: { id } })
    .then(() => (registered_at ? undefined : call('POST /shops/{id}/register', { params: { id } })))
    .catch(() => undefined);
}

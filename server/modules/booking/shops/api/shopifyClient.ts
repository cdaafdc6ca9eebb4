import * as z from 'zod';
import { addSeconds } from '../../../../../domain/time/instants.ts';
import type { ShopRow } from '../../../../db/tables/shops.ts';
import { ServiceFailure } from '../../../platform/outside/callService.ts';
import { seal, unseal } from '../../../platform/secrets/seal.ts';
import type { App } from '../../../platform/work/app.ts';
import type { ShopAnswer } from './shopApi.ts';
import { bodyOf, callShop, ORDER_REFUSED, quoted, secretOf, waitOut } from './shopApi.ts';

const API_VERSION = '2026-10';
/** A token is renewed this long before it runs out. */
const SPARE_SECONDS = 300;

const grant = z.object({ access_token: z.string(), expires_in: z.number().min(0).max(1e8).catch(3600) });

const answer = z.object({
  data: z.unknown().optional(),
  errors: z
    .array(
      z.object({ message: z.string(), extensions: z.object({ code: z.string().optional() }).optional() }),
    )
    .optional(),
  extensions: z
    .object({
      cost: z.object({
        requestedQueryCost: z.number(),
        throttleStatus: z.object({ currentlyAvailable: z.number(), restoreRate: z.number().positive() }),
      }),
    })
    .optional()
    .catch(undefined),
});

const userErrors = z.object({ userErrors: z.array(z.object({ message: z.string() })) });

export type Ask = <T>(query: string, variables: object, shape: z.ZodType<T>) => Promise<T>;

function secondsToAfford({ extensions }: z.output<typeof answer>): number {
  if (!extensions) return 1;
  const { requestedQueryCost, throttleStatus } = extensions.cost;
  return Math.max(0.1, (requestedQueryCost - throttleStatus.currentlyAvailable) / throttleStatus.restoreRate);
}

/** Shopify's failures mostly come as HTTP 200, in `errors` or in a mutation's `userErrors`. */
export function shopifyClient(app: App, shop: ShopRow): Ask {
  const isFresh = shop.access_token && (shop.access_until ?? '') > app.clock();
  let token = isFresh ? unseal(shop.access_token as string) : null;

  async function newToken(): Promise<string> {
    const secret = secretOf(shop.api_secret);
    if (!shop.api_key) return secret;
    const form = new URLSearchParams({
      grant_type: 'client_credentials',
      client_id: shop.api_key,
      client_secret: secret,
    });
    const { access_token, expires_in } = bodyOf(
      await callShop('POST', () => `${shop.url}/admin/oauth/access_token`, {}, form),
      grant,
    );
    const kept = {
      access_token: await seal(app.db, access_token),
      access_until: addSeconds(app.clock(), expires_in - SPARE_SECONDS),
    };
    Object.assign(shop, kept);
    await app.db
      .updateTable('shops')
      .set(kept)
      // The shop may have been given another address meanwhile.
      .where((row) => row.and({ id: shop.id, api_secret: shop.api_secret }))
      .execute();
    return access_token;
  }

  async function send(body: object): Promise<ShopAnswer> {
    const wasKept = token !== null;
    token ??= await newToken();
    const url = `${shop.url}/admin/api/${API_VERSION}/graphql.json`;
    const reply = await callShop('POST', () => url, { 'x-shopify-access-token': token }, body);
    if (reply.status !== 401 || !wasKept) return reply;
    token = null;
    return send(body);
  }

  return async (query, variables, shape) => {
    for (let tries = 1; ; tries++) {
      const reply = await send({ query, variables });
      const body = bodyOf(reply, answer);
      const [error] = body.errors ?? [];
      if (error?.extensions?.code === 'THROTTLED') {
        await waitOut(secondsToAfford(body), tries, 'THROTTLED');
        continue;
      }
      // Also where there is data: an app that may not see customers gets orders with blank addresses.
      const code = error?.extensions?.code ?? '';
      if (error)
        throw new ServiceFailure(quoted(`${code} ${error.message}`), code === 'ACCESS_DENIED' ? 403 : 0);
      const [refusal] = Object.values(Object(body.data)).flatMap(
        (each) => userErrors.safeParse(each).data?.userErrors ?? [],
      );
      if (refusal) throw new ServiceFailure(quoted(refusal.message), ORDER_REFUSED);
      return bodyOf({ ...reply, body: body.data }, shape);
    }
  };
}

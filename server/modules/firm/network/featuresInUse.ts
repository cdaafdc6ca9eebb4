import * as z from 'zod';
import { can } from '../../../../domain/access/policy.ts';
import { FEATURES, type Feature } from '../../../../domain/firm/features.ts';
import { inScope } from '../../platform/records/scope.ts';
import { type Api, allow, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';
import { countInUse } from './counters.ts';

async function hasCash({ db, actor }: Reading): Promise<boolean> {
  const drivers = db.selectFrom('users').select('id').where(inScope(actor, 'users'));
  const cash = db.selectFrom('money_lines').select('user_id').where('kind', '=', 'cash');
  return (await cash.where('user_id', 'in', drivers).limit(1).execute()).length > 0;
}

async function hasShop({ db, actor }: Reading): Promise<boolean> {
  return (
    (await db.selectFrom('shops').select('id').where(inScope(actor, 'shops')).limit(1).execute()).length > 0
  );
}

async function isInUse(reading: Reading, feature: Feature): Promise<boolean> {
  const { actor } = reading;
  const subject = feature === 'warehouses' ? 'places' : feature;
  if (actor && !can(actor.role, subject, 'read') && !can(actor.role, subject, 'pick')) return false;
  if (feature === 'cash') return hasCash(reading);
  if (feature === 'shops') return hasShop(reading);
  const least = feature === 'cities' ? 2 : 1;
  const having = feature === 'warehouses' ? { warehouse: true } : {};
  return (await countInUse(reading, subject, having, least)) === least;
}

/** Each reader is told only of the records that they could list. */
export function featureRoutes(api: Api): void {
  api.get(
    '/features_in_use',
    { config: allow('orders', 'read'), schema: { response: { 200: z.array(z.enum(FEATURES)) } } },
    async (request) => {
      const reading = readingFor(request);
      const used = await Promise.all(FEATURES.map((feature) => isInUse(reading, feature)));
      return FEATURES.filter((_, index) => used[index]);
    },
  );
}

import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import { valueAt } from '../../../../domain/collections/lists.ts';
import type { Tariff, Terms } from '../../../../domain/money/pricing.ts';
import { insertRows } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { noteFacts } from './noteFacts.ts';

/** What an order was quoted, and by which rates. */
export interface Quotation {
  tariff: Tariff;
  terms: Terms;
  drop_pay: number;
}

/** Stores those that are new, and gives each one's digest. The orders of a batch mostly share one. */
export async function keepTariffs({ db }: Work, tariffs: readonly Tariff[]): Promise<Map<Tariff, string>> {
  const digestOf = (rates: Tariff): string =>
    createHash('sha256').update(JSON.stringify(rates)).digest('base64url').slice(0, 22);
  const digests = new Map([...new Set(tariffs)].map((rates) => [rates, digestOf(rates)]));
  const rows = [...digests].map(([rates, digest]) => ({ digest, rates }));
  await sql`${insertRows('tariffs', rows)} order by digest on conflict do nothing`.execute(db);
  return digests;
}

/** An order from before tariffs were kept has none. */
export async function keptTariff(
  { db }: Work,
  { tariff }: Pick<OrderRow, 'tariff'>,
): Promise<Tariff | undefined> {
  return (await db.selectFrom('tariffs').select('rates').where('digest', '=', tariff).executeTakeFirst())
    ?.rates;
}

export async function requote(
  work: Work,
  orderId: number,
  { tariff, terms, drop_pay }: Quotation,
): Promise<void> {
  const digest = valueAt(await keepTariffs(work, [tariff]), tariff);
  await work.db.updateTable('orders').set({ tariff: digest }).where('id', '=', orderId).execute();
  await noteFacts(work, orderId, 'corrected', (facts) => ({ ...facts, terms, drop_pay }));
}

import { isAnyOf } from '../../../db/expressions.ts';
import type { Reading } from '../../platform/work/work.ts';

/** A customer opts out of one company's messages, by each of their addresses, for this order and all later ones. */
export async function setOptOut(
  { db }: Reading,
  company_id: number,
  addresses: readonly string[],
  isOut: boolean,
): Promise<void> {
  await db
    .deleteFrom('opt_outs')
    .where('company_id', '=', company_id)
    .where(isAnyOf('address', addresses))
    .execute();
  if (!isOut || addresses.length === 0) return;
  await db
    .insertInto('opt_outs')
    .values(addresses.map((address) => ({ company_id, address })))
    .onConflict((clash) => clash.doNothing())
    .execute();
}

export async function hasOptedOut(
  { db }: Pick<Reading, 'db'>,
  companyId: number,
  addresses: readonly string[],
): Promise<boolean> {
  const found = db
    .selectFrom('opt_outs')
    .select('address')
    .where('company_id', '=', companyId)
    .where(isAnyOf('address', addresses));
  return Boolean(await found.executeTakeFirst());
}

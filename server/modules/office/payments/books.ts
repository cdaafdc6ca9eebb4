import { type RawBuilder, sql } from 'kysely';
import type { Statement } from '../../../../domain/billing/statements.ts';
import { minorUnitsPerMajor } from '../../../../domain/money/minorUnits.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { lockNamed } from '../../../db/lockNamed.ts';
import { hasWholeCity } from '../../platform/records/hasWholeCity.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

/** Whose account: a company's or a driver's, in one currency. */
export type AccountHolder = Pick<Statement, 'company_id' | 'user_id' | 'currency'>;

/** Whoever numbers a statement or changes a balance takes this first, and holds it until the transaction ends. */
export async function lockBooks({ db }: Work): Promise<void> {
  await lockNamed(db, 'waybill statements');
}

/** A condition on `statements` or `payments`. */
export const isHeldBy = ({ company_id, user_id, currency }: AccountHolder): RawBuilder<boolean> =>
  sql`(${company_id ? sql`company_id = ${company_id}` : sql`user_id = ${user_id}`} and currency = ${currency})`;

/** In the city of the row's `city_id`. */
export const todayOfRow = (now: Instant): RawBuilder<string> =>
  sql`(${now}::timestamptz at time zone (select time_zone from cities where cities.id = city_id))::date`;

/** For a refusal, which is worded before its reader's language is known. */
export function moneyText(amount: number, { currency }: Pick<AccountHolder, 'currency'>): string {
  const scale = minorUnitsPerMajor(currency);
  return `${(amount / scale).toFixed(Math.log10(scale))} ${currency}`;
}

/** A statement covers a whole city, so it is closed to someone who has only some of its areas. */
export async function refusePartOfCity(reading: Reading, cityId: number): Promise<void> {
  if (!(await hasWholeCity(reading, cityId))) throw conflict('statement_needs_city');
}

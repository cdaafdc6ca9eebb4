import { sql } from 'kysely';
import type { Party, StatementHead } from '../../../../domain/billing/statements.ts';
import { type Company, company } from '../../../../domain/entities/company.ts';
import { type User, user } from '../../../../domain/entities/user.ts';
import { HAS_DRIVEN } from '../../firm/users/hasDriven.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';

/** Whom a statement is for, as their record stands today. */
export interface Recipient {
  head: Pick<
    StatementHead,
    | 'name'
    | 'address'
    | 'city_id'
    | 'company_id'
    | 'user_id'
    | 'tax_id'
    | 'tax_exemption'
    | 'tax_treatment'
    | 'language'
  >;
  email: string | null;
  /** Null for the firm's usual. */
  termsDays: number | null;
  paysOutCash: boolean;
  /** What a run warns of. */
  lacks: 'no_address' | 'no_bank' | null;
}

/** An expression on `users`. A driver with no city is paid in the firm's first. */
export const HOME_CITY = sql<number>`coalesce(city_id, (select min(id) from cities))`;

async function companyAsRecipient(reading: Reading, id: number): Promise<Recipient> {
  const record = await readRecord<Company>(reading, tableSource(company), id);
  const { city_id, tax_id, tax_treatment, language, billing_address, address_line_1 } = record;
  const address =
    billing_address ?? [address_line_1, record.address_line_2, record.postal_code].filter(Boolean).join('\n');
  const tax_exemption = tax_treatment === 'exempt' ? record.tax_exemption : null;
  const name = record.billing_name ?? record.name;
  return {
    head: {
      name,
      address,
      city_id,
      company_id: id,
      user_id: null,
      tax_id,
      tax_treatment,
      tax_exemption,
      language,
    },
    email: record.billing_email ?? record.contact_email,
    termsDays: record.payment_terms_days,
    paysOutCash: record.cash_settlement === 'pay_out',
    lacks: billing_address || address_line_1 ? null : 'no_address',
  };
}

async function driverAsRecipient(reading: Reading, id: number): Promise<Recipient> {
  const { first_name, last_name, tax_id, language, email, bank_account, billing_address } =
    await readRecord<User>(reading, tableSource(user), id);
  const driver = await reading.db
    .selectFrom('users')
    .select(HOME_CITY.as('city_id'))
    .where('id', '=', id)
    .where(HAS_DRIVEN)
    .executeTakeFirst();
  if (!driver) throw invalid({ party_id: 'not_a_driver' });
  const whose = {
    name: `${first_name} ${last_name}`,
    address: billing_address,
    company_id: null,
    user_id: id,
  };
  return {
    head: { ...whose, ...driver, tax_id, tax_treatment: 'standard', tax_exemption: null, language },
    email: email || null,
    termsDays: 0,
    paysOutCash: false,
    lacks: bank_account ? null : 'no_bank',
  };
}

export const recipientOf = (reading: Reading, party: Party, id: number): Promise<Recipient> =>
  (party === 'company' ? companyAsRecipient : driverAsRecipient)(reading, id);

/** Where an issued statement goes today. The caller has checked that the reader may send it. */
export async function emailOf(
  reading: Reading,
  { party, company_id, user_id }: StatementHead,
): Promise<string | null> {
  const table =
    party === 'company'
      ? sql`coalesce(billing_email, contact_email) as email from companies`
      : sql`email from users`;
  const { rows } = await sql<{
    email: string | null;
  }>`select ${table} where id = ${company_id ?? user_id}`.execute(reading.db);
  return rows[0]?.email || null;
}

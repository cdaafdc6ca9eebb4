import type { CreditCheck } from '../../../../domain/billing/accounts.ts';
import { creditUsedBy } from '../../../../domain/billing/creditLimit.ts';
import { type Company, company } from '../../../../domain/entities/company.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import type { App } from '../../platform/work/app.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { asSystem, reading, transact } from '../../platform/work/work.ts';
import { companyAccount } from './accounts.ts';
import { tellBookkeepers } from './tellBookkeepers.ts';

async function creditUsed(reading: Reading, companyId: number, price = 0): Promise<CreditCheck> {
  const account = await companyAccount(reading, companyId);
  const [used, { currency, credit_limit: limit }] = [creditUsedBy(account) + price, account];
  return { is_over: limit !== null && used > limit, limit, used, currency };
}

/** For whoever is about to book at `price`. Only those who may read its invoices are told the amounts. */
export async function checkCredit(reading: Reading, companyId: number, price?: number): Promise<CreditCheck> {
  const { credit_limit, city_id } = await readRecord<Company>(reading, tableSource(company), companyId);
  const { currency } = await readCity(asSystem(reading), city_id);
  const blank = { is_over: false, limit: null, used: null, currency };
  if (credit_limit === null) return blank;
  const check = await creditUsed(asSystem(reading), companyId, price);
  return may(reading.actor, 'statements', 'read') && !reading.actor?.areaIds
    ? check
    : { ...blank, is_over: check.is_over };
}

async function tellOffice(
  work: Work,
  { id, name, city_id }: Pick<Company, 'id' | 'name' | 'city_id'>,
): Promise<void> {
  const isNews = await work.db
    .insertInto('credit_alerts')
    .values({ company_id: id })
    .onConflict((clash) => clash.doNothing())
    .returning('company_id')
    .executeTakeFirst();
  if (isNews) await tellBookkeepers(work, city_id, 'over_credit_limit', () => name);
}

/** Orders also come by file and by the API, where nobody sees the form's warning. The office is told once each time. */
export async function watchCreditLimits(app: App): Promise<void> {
  const limited = app.db
    .selectFrom('companies')
    .select(['id', 'name', 'city_id'])
    .where('credit_limit', 'is not', null)
    .where('archived_at', 'is', null);
  const over: number[] = [];
  for (const each of await limited.execute()) {
    if (!(await creditUsed(reading(app, null), each.id)).is_over) continue;
    over.push(each.id);
    await transact(app, null, (work) => tellOffice(work, each));
  }
  await app.db
    .deleteFrom('credit_alerts')
    .where((row) => row.not(isAnyOf('company_id', over)))
    .execute();
}

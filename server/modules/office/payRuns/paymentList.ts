import { stringify } from 'csv-stringify/sync';
import { sql } from 'kysely';
import { canBePaid, forUpload } from '../../../../domain/billing/bankAccounts.ts';
import type { Payee, PaymentList } from '../../../../domain/billing/payRuns.ts';
import { amountOf } from '../../../../domain/billing/statements.ts';
import { groupBy } from '../../../../domain/collections/lists.ts';
import { minorUnitsPerMajor } from '../../../../domain/money/minorUnits.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { inScope } from '../../platform/records/scope.ts';
import { contentHash } from '../../platform/routes/idempotency.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { Reading } from '../../platform/work/work.ts';

interface OpenPayslip extends Pick<Payee, 'user_id' | 'name' | 'bank_account' | 'bank_code'> {
  id: number;
  number: string;
  currency: string;
  balance: number;
}

/** Within the 18 signs that a British bank passes on. */
export function referenceOf(payslips: readonly { number: string }[]): string {
  const numbers = payslips.map(({ number }) => number);
  return numbers.length > 2 ? `${numbers[0]}/${numbers.at(-1)}` : numbers.join(' ');
}

function payeeOf(payslips: [OpenPayslip, ...OpenPayslip[]]): Payee {
  const [{ user_id, name, bank_account, bank_code }] = payslips;
  const owed = payslips.map(({ id, balance }) => ({ statement_id: id, amount: balance }));
  return {
    ...{ user_id, name, bank_account, bank_code },
    has_account: canBePaid({ bank_account, bank_code }),
    reference: referenceOf(payslips),
    amount: amountOf(owed),
    payslips: owed,
  };
}

/** What is owed on open payslips, a list for each currency, by name. */
export async function paymentLists({ db, actor }: Reading): Promise<PaymentList[]> {
  const { rows } = await sql<OpenPayslip>`
    select owed.id, number, currency, balance, user_id, coalesce(driver.name, owed.name) as name, bank_account, bank_code
    from (select * from statements where party = 'driver' and balance > 0 and ${inScope(actor, 'statements')}) as owed
    left join (select id, first_name || ' ' || last_name as name, bank_account, bank_code from users where ${inScope(actor, 'users')}) as driver
      on driver.id = user_id
    order by currency, owed.id`.execute(db);
  return [...groupBy(rows, ({ currency }) => currency)].map(([currency, payslips]) => {
    const drivers = [...groupBy(payslips, ({ user_id }) => user_id).values()]
      .map(payeeOf)
      .toSorted((a, b) => a.name.localeCompare(b.name));
    return { currency, version: contentHash(drivers), drivers };
  });
}

const HEADINGS = [
  'fields.name',
  'fields.bank_account',
  'fields.bank_code',
  'resources.payments.fields.amount',
  'fields.currency',
  'statements.reference',
];

/** An apostrophe would become part of the payee's name, so what could start a formula is dropped instead. */
const payeeName = (name: string): string => name.replace(/^[^\p{L}\p{N}]+/u, '').replace(/[\s;,"]+/g, ' ');

/** For a bank's program rather than a spreadsheet: it has no byte order mark, and account numbers stand bare. */
export function bankCsv({ currency, drivers }: Omit<PaymentList, 'version'>, language: Language): string {
  const scale = minorUnitsPerMajor(currency);
  const rows = drivers
    .filter(({ has_account }) => has_account)
    .map(({ name, bank_account, bank_code, amount, reference }) => [
      payeeName(name),
      forUpload(bank_account ?? ''),
      forUpload(bank_code ?? ''),
      (amount / scale).toFixed(Math.log10(scale)),
      currency,
      reference,
    ]);
  return stringify([HEADINGS.map((key) => translate(language, key)), ...rows], {
    record_delimiter: 'windows',
  });
}

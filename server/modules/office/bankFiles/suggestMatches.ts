import { sql } from 'kysely';
import type { BankFile, BankLine, BankMatch } from '../../../../domain/billing/bankLines.ts';
import type { KnownInvoice } from '../../../../domain/billing/bankMatches.ts';
import { Matcher } from '../../../../domain/billing/bankMatches.ts';
import type { LoosePayment } from '../../../../domain/billing/bankTwins.ts';
import { DAYS_APART, twinsOf } from '../../../../domain/billing/bankTwins.ts';
import type { Payer } from '../../../../domain/billing/bankWords.ts';
import { nth } from '../../../../domain/collections/lists.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import { paced } from '../../platform/work/stoppable.ts';
import type { Reading } from '../../platform/work/work.ts';

/** A settled invoice still tells who paid, for as long as a payer may go on quoting it. */
const SETTLED_DAYS = 400;

/** A line's name among payments. */
export const externalIdOf = (key: string): string => `bank:${key}`;

async function knownInvoices({ db, actor }: Reading, since: string): Promise<KnownInvoice[]> {
  const { rows } = await sql<KnownInvoice>`
    select id, number, company_id, currency, issued_on, kind = 'invoice' as is_tracked,
      greatest(0, case when kind = 'invoice' then balance
        else due - (select coalesce(sum(amount), 0) from allocations where to_statement_id = statements.id) end)::bigint as owed
    from statements where party = 'company' and kind <> 'credit_note' and ${inScope(actor, 'statements')}
      and (balance > 0 or issued_on >= ${since}::date - ${SETTLED_DAYS}::int)
    order by id`.execute(db);
  return rows;
}

async function knownPayers({ db, actor }: Reading): Promise<Payer[]> {
  const companies = await db
    .selectFrom('companies')
    .select(['id', 'name', 'billing_name'])
    .where(inScope(actor, 'companies'))
    .execute();
  return companies.map(({ id, name, billing_name }) => ({
    id,
    names: billing_name ? [name, billing_name] : [name],
  }));
}

/** Whoever recorded them. */
export async function recordedAmong({ db }: Reading, keys: readonly string[]): Promise<Set<string | null>> {
  const standing = db.selectFrom('payments').select('external_id').where('reversed_at', 'is', null);
  const found = await standing.where(isAnyOf('external_id', keys.map(externalIdOf))).execute();
  return new Set(found.map(({ external_id }) => external_id));
}

type NearPayment = LoosePayment & { external_id: string | null };

async function paymentsAround({ db, actor }: Reading, first: string, last: string): Promise<NearPayment[]> {
  const { rows } = await sql<NearPayment>`
    select id, company_id, paid_on, statement_numbers, amount, currency, external_id, external_id is not null as is_from_file
    from payments where kind = 'payment' and company_id is not null and reversed_at is null and ${inScope(actor, 'payments')}
      and (external_id is null or external_id like ${externalIdOf('%')})
      and paid_on between ${first}::date - ${DAYS_APART.sameInvoice}::int and ${last}::date + ${DAYS_APART.sameInvoice}::int
    order by id`.execute(db);
  return rows;
}

/** The lines, earliest first, each with what the books say of it. */
export async function suggestMatches(
  reading: Reading,
  read: readonly BankLine[],
): Promise<Pick<BankFile, 'lines' | 'invoices'>> {
  const lines = read.toSorted((a, b) => a.day.localeCompare(b.day));
  if (lines.length === 0) return { lines: [], invoices: [] };
  const [first, last] = [nth(lines, 0).day, nth(lines, lines.length - 1).day];
  const invoices = await knownInvoices(reading, first);
  const matcher = new Matcher(invoices, await knownPayers(reading));
  const recorded = await recordedAmong(
    reading,
    lines.map(({ key }) => key),
  );
  const near = await paymentsAround(reading, first, last);
  const isRecorded = ({ key }: BankLine): boolean => recorded.has(externalIdOf(key));

  const fresh = lines.filter((line) => !isRecorded(line));
  const matches = new Map<BankLine, BankMatch | null>();
  for await (const line of paced(fresh, reading.signal)) matches.set(line, matcher.suggest(line));
  const companyOf = (line: BankLine): number | undefined => {
    const match = matches.get(line);
    return match?.reasons.some((reason) => ['number', 'name', 'settled'].includes(reason))
      ? match.company_id
      : undefined;
  };
  const twins = twinsOf(
    fresh,
    near.filter(({ external_id }) => !recorded.has(external_id)),
    companyOf,
  );
  for (const line of twins.keys()) {
    const match = matches.get(line);
    if (match) matches.set(line, { ...match, confidence: 'guess' });
  }
  for await (const [line, match] of paced(
    matcher.suggestAll(fresh.filter((each) => !twins.has(each))),
    reading.signal,
  ))
    matches.set(line, match);

  const byExternalId = new Map(near.map((payment) => [payment.external_id, payment]));
  const suggested = new Set([...matches.values()].flatMap((match) => match?.statement_ids ?? []));
  return {
    lines: lines.map((line) => ({
      ...line,
      is_recorded: isRecorded(line),
      payment: byExternalId.get(externalIdOf(line.key)) ?? twins.get(line) ?? null,
      match: matches.get(line) ?? null,
    })),
    invoices: invoices.filter(({ id, owed, is_tracked }) => owed > 0 && (is_tracked || suggested.has(id))),
  };
}

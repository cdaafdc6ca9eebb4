import { sql } from 'kysely';
import type {
  AccountsExport,
  AccountsFormat,
  NextExport,
} from '../../../../domain/billing/accountsExports.ts';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { isAnyOf, json } from '../../../db/expressions.ts';
import type { Coding, StoredExport, StoredFile } from '../../../db/tables/accountsExports.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { hasWholeCity } from '../../platform/records/hasWholeCity.ts';
import { conflict, notFound } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { lockBooks, refusePartOfCity } from '../payments/books.ts';
import { codingOf } from './coding.ts';
import type { Sale } from './files.ts';
import { filesOf, rowsIn } from './files.ts';
import type { Exported } from './sheets.ts';

export interface ExportTerms {
  city_id: number;
  format: AccountsFormat;
}

/** In one export. The rest wait for the next. */
const MOST_SALES = 5000;

/** Payslips are no sales, and statements from before invoices were typed into the accounts. */
async function draftExport(
  reading: Reading,
  { city_id, format }: ExportTerms,
): Promise<{ sales: Sale[]; coding: Coding }> {
  const city = await readCity(reading, city_id);
  await refusePartOfCity(reading, city_id);
  const sales = await reading.db
    .selectFrom('statements')
    .select(['id', 'number', 'kind', 'taxes', 'tax_treatment', 'tax_percent'])
    .where('city_id', '=', city_id)
    .where('kind', 'in', ['invoice', 'credit_note'])
    .where(sql<boolean>`not exists (select from exported_statements where statement_id = statements.id)`)
    .orderBy('id')
    .limit(MOST_SALES)
    .execute();
  const rates = sales.flatMap((sale) => rowsIn(sale, 'both'));
  return { sales, coding: codingOf(format, rates, await settingsFor(reading, { city_id }), city) };
}

export async function nextExport(reading: Reading, terms: ExportTerms): Promise<NextExport> {
  const { sales, coding } = await draftExport(reading, terms);
  const invoices = sales.filter(({ kind }) => kind === 'invoice').length;
  return { invoices, credit_notes: sales.length - invoices, codes: coding.codes };
}

/** Without its ending. */
export const fileName = ({ id, format, files }: StoredExport, index: number): string =>
  [format, id, files.length > 1 && index + 1, files[index]?.holds === 'credits' && 'credit-notes']
    .filter(Boolean)
    .join('-');

export function asReply(stored: StoredExport): AccountsExport {
  const { coding: _, files, ...rest } = stored;
  return {
    ...rest,
    files: files.map(({ statement_ids, ...file }, index) => ({
      ...file,
      name: `${fileName(stored, index)}.csv`,
      count: statement_ids.length,
    })),
  };
}

/** Marks all that is new as exported, to whichever program. */
export async function makeExport(work: Work, terms: ExportTerms): Promise<StoredExport> {
  await lockBooks(work);
  const { sales, coding } = await draftExport(work, terms);
  if (sales.length === 0) throw conflict('nothing_to_export');
  const made = await work.db
    .insertInto('accounts_exports')
    .values({
      ...terms,
      coding: json(coding),
      files: json(filesOf(terms.format, sales)),
      exporter_name: work.actor?.name ?? null,
      created_at: work.now,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await sql`insert into exported_statements select unnest(${idsOf(sales)}::int[]), ${made.id}`.execute(
    work.db,
  );
  return made;
}

export async function readExport(reading: Reading, id: number): Promise<StoredExport> {
  const stored = await reading.db
    .selectFrom('accounts_exports')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (!stored || !(await hasWholeCity(reading, stored.city_id))) throw notFound();
  return stored;
}

const MOST_LISTED = 200;

/** The latest first. */
export async function exportsOf(reading: Reading, cityId: number): Promise<StoredExport[]> {
  await readCity(reading, cityId);
  await refusePartOfCity(reading, cityId);
  const all = reading.db.selectFrom('accounts_exports').selectAll().where('city_id', '=', cityId);
  return all.orderBy('id', 'desc').limit(MOST_LISTED).execute();
}

/** What it held goes in the next export. */
export async function unmarkExport(work: Work, id: number): Promise<StoredExport> {
  await lockBooks(work);
  const stored = await readExport(work, id);
  await work.db.deleteFrom('accounts_exports').where('id', '=', id).execute();
  return stored;
}

export const salesIn = ({ db }: Reading, { statement_ids }: StoredFile): Promise<Exported[]> =>
  db
    .selectFrom('statements')
    .selectAll()
    .select(
      sql<
        string | null
      >`(select number from statements as credited where credited.id = statements.credited_id)`.as(
        'credited_number',
      ),
    )
    .where(isAnyOf('id', statement_ids))
    .orderBy('id')
    .execute();

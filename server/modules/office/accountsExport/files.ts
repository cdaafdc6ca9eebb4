import type { AccountsFormat } from '../../../../domain/billing/accountsExports.ts';
import type { TaxRow } from '../../../../domain/billing/tax.ts';
import { rateOf } from '../../../../domain/billing/tax.ts';
import { idsOf, nth } from '../../../../domain/collections/lists.ts';
import type { StoredFile } from '../../../db/tables/accountsExports.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';

/** What decides an invoice's or a credit note's rows. */
export type Sale = Pick<
  StoredStatement,
  'id' | 'number' | 'kind' | 'taxes' | 'tax_treatment' | 'tax_percent'
>;
type Holds = StoredFile['holds'];

const FORMATS: Record<AccountsFormat, { kinds: Holds[]; documents: number; rows: number }> = {
  xero: { kinds: ['both'], documents: 500, rows: Number.POSITIVE_INFINITY },
  // The headings may count as one of its 1,000 rows.
  quickbooks: { kinds: ['invoices', 'credits'], documents: 100, rows: 999 },
};

/**
 * A row for each rate, as that is where tax is rounded, so corrections are netted in it. QuickBooks takes no row below 0:
 * those go in a file of credits, above 0. A document of nothing keeps a row, so that its number is not missed.
 */
export function rowsIn(sale: Sale, holds: Holds): TaxRow[] {
  const some = sale.taxes.filter(({ net, tax }) => net !== 0 || tax !== 0);
  const rows = some.length > 0 ? some : [{ ...rateOf(sale), net: 0, tax: 0 }];
  const isCredit = ({ net, tax }: TaxRow): boolean =>
    (net || tax || (sale.kind === 'credit_note' ? -1 : 0)) < 0;
  if (holds === 'both') return rows;
  if (holds === 'invoices') return rows.filter((row) => !isCredit(row));
  return rows.filter(isCredit).map((row) => ({ ...row, net: -row.net, tax: -row.tax }));
}

/** As few as the format's limits allow, with no document's rows parted. */
export function filesOf(format: AccountsFormat, sales: readonly Sale[]): StoredFile[] {
  const most = FORMATS[format];
  return most.kinds.flatMap((holds) => {
    const files: { sales: Sale[]; rows: number }[] = [];
    for (const sale of sales) {
      const [rows, file] = [rowsIn(sale, holds).length, files.at(-1)];
      if (rows === 0) continue;
      if (file && file.sales.length < most.documents && file.rows + rows <= most.rows) {
        file.sales.push(sale);
        file.rows += rows;
      } else files.push({ sales: [sale], rows });
    }
    return files.map(({ sales: held }) => ({
      holds,
      statement_ids: idsOf(held),
      first_number: nth(held, 0).number,
      last_number: nth(held, held.length - 1).number,
    }));
  });
}

import type { RateCodes } from '../../../../domain/billing/accountsExports.ts';
import { keyOfRate } from '../../../../domain/billing/tax.ts';
import { valueAt } from '../../../../domain/collections/lists.ts';
import { minorUnitsPerMajor } from '../../../../domain/money/minorUnits.ts';
import type { Coding, StoredExport, StoredFile } from '../../../db/tables/accountsExports.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import type { Cell, Sheet } from '../../platform/sheets/sheet.ts';
import { translate } from '../../platform/texts/texts.ts';
import { rowsIn } from './files.ts';

export type Exported = StoredStatement & { credited_number: string | null };

/** One row, before a format has laid it out. Amounts are in major units. */
interface Row extends RateCodes {
  sale: Exported;
  date: string;
  dueDate: string;
  description: string;
  net: number;
  tax: number;
}
type Columns = Record<string, (row: Row) => Cell>;

function addressLine({ sale }: Row, index: number): Cell {
  const lines = (sale.address ?? '').split('\n').flatMap((line) => line.trim() || []);
  return index < 3 ? lines[index] : lines.slice(3).join(', ');
}

const empty = (...headings: string[]): Columns =>
  Object.fromEntries(headings.map((heading) => [heading, () => null]));

/** Xero takes a document whose total is below 0 for a credit note. */
const XERO: Columns = {
  '*ContactName': ({ sale }) => sale.name,
  ...empty('EmailAddress'),
  ...Object.fromEntries(
    [0, 1, 2, 3].map((index) => [`POAddressLine${index + 1}`, (row: Row) => addressLine(row, index)]),
  ),
  ...empty('POCity', 'PORegion', 'POPostalCode', 'POCountry'),
  '*InvoiceNumber': ({ sale }) => sale.number,
  Reference: ({ sale }) => sale.credited_number,
  '*InvoiceDate': ({ date }) => date,
  '*DueDate': ({ dueDate }) => dueDate,
  Total: ({ sale }) => sale.total / minorUnitsPerMajor(sale.currency),
  ...empty('InventoryItemCode'),
  '*Description': ({ description }) => description,
  '*Quantity': () => 1,
  '*UnitAmount': ({ net }) => net,
  ...empty('Discount'),
  '*AccountCode': ({ account }) => account,
  '*TaxType': ({ tax_code }) => tax_code,
  TaxAmount: ({ tax }) => tax,
  ...empty('TrackingName1', 'TrackingOption1', 'TrackingName2', 'TrackingOption2'),
  Currency: ({ sale }) => sale.currency,
  ...empty('BrandingTheme'),
};

/** To QuickBooks a colon parts a customer from its parent. */
const customer = ({ sale }: Row): string => sale.name.replaceAll(':', ' ').trim();

const QUICKBOOKS_ITEM: Columns = {
  Memo: ({ sale }) => sale.credited_number,
  'Item(Product/Service)': ({ account }) => account,
  ItemDescription: ({ description }) => description,
  ItemQuantity: () => 1,
  ItemRate: ({ net }) => net,
  '*ItemAmount': ({ net }) => net,
  '*ItemTaxCode': ({ tax_code }) => tax_code,
  ItemTaxAmount: ({ tax }) => tax,
  Currency: ({ sale }) => sale.currency,
};

/** The part of a document that goes against its own kind gets a number of its own. */
const COLUMNS: Record<StoredFile['holds'], Columns> = {
  both: XERO,
  invoices: {
    '*InvoiceNo': ({ sale }) => (sale.kind === 'invoice' ? sale.number : `${sale.number}-DR`),
    '*Customer': customer,
    '*InvoiceDate': ({ date }) => date,
    '*DueDate': ({ dueDate }) => dueDate,
    ...empty('Terms', 'Location'),
    ...QUICKBOOKS_ITEM,
  },
  // Its headings differ, so that it is not imported as invoices by mistake.
  credits: {
    '*CreditNoteNo': ({ sale }) => (sale.kind === 'invoice' ? `${sale.number}-CR` : sale.number),
    '*Customer': customer,
    '*CreditNoteDate': ({ date }) => date,
    ...QUICKBOOKS_ITEM,
  },
};

function dateIn(order: Coding['dateOrder'], localDay: string): string {
  const [year, month, day] = localDay.split('-');
  return {
    day_first: `${day}/${month}/${year}`,
    month_first: `${month}/${day}/${year}`,
    year_first: localDay,
  }[order];
}

export function sheetOf({ coding }: StoredExport, { holds }: StoredFile, sales: readonly Exported[]): Sheet {
  const codes = new Map(coding.codes.map((each) => [keyOfRate(each), each]));
  const date = (day: string): string => dateIn(coding.dateOrder, day);
  const services = translate(coding.language, 'print.services');
  const rowsOf = (sale: Exported): Row[] =>
    rowsIn(sale, holds).map((row) => ({
      ...valueAt(codes, keyOfRate(row)),
      sale,
      date: date(sale.issued_on),
      dueDate: date(sale.due_on ?? sale.issued_on),
      description: [
        `${services} ${date(sale.first_day)} - ${date(sale.last_day)}`,
        sale.note?.replace(/\s+/g, ' '),
      ]
        .filter(Boolean)
        .join(': '),
      net: row.net / minorUnitsPerMajor(sale.currency),
      tax: row.tax / minorUnitsPerMajor(sale.currency),
    }));
  const columns = COLUMNS[holds];
  return {
    headings: Object.keys(columns),
    batches: [sales.flatMap(rowsOf).map((row) => Object.values(columns).map((cellOf) => cellOf(row)))],
    isForImport: true,
  };
}

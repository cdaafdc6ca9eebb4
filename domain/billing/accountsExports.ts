import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { instant } from '../entities/fields.ts';
import { TAX_TREATMENTS } from './tax.ts';

export const ACCOUNTS_FORMATS = ['xero', 'quickbooks'] as const;
export type AccountsFormat = (typeof ACCOUNTS_FORMATS)[number];

/** Where a rate's sales go. `account` is Xero's account code, or QuickBooks' product or service. */
const rateCodesReply = named(
  'RateCodes',
  z.object({
    tax_treatment: z.enum(TAX_TREATMENTS),
    tax_percent: z.number(),
    account: z.string(),
    tax_code: z.string(),
  }),
);
export type RateCodes = z.output<typeof rateCodesReply>;

/** What the next export would hold. */
export const nextExportReply = named(
  'NextExport',
  z.object({ invoices: z.int(), credit_notes: z.int(), codes: z.array(rateCodesReply) }),
);
export type NextExport = z.output<typeof nextExportReply>;

const fileReply = z.object({
  name: z.string(),
  /** Xero takes both in one file. */
  holds: z.enum(['both', 'invoices', 'credits']),
  count: z.int(),
  first_number: z.string(),
  last_number: z.string(),
});
export type ExportFile = z.output<typeof fileReply>;

export const accountsExportReply = named(
  'AccountsExport',
  z.object({
    id: z.int(),
    city_id: z.int(),
    format: z.enum(ACCOUNTS_FORMATS),
    files: z.array(fileReply),
    exporter_name: z.string().nullable(),
    created_at: instant(),
  }),
);
export type AccountsExport = z.output<typeof accountsExportReply>;

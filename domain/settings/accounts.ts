import { readCodes } from '../billing/codesByRate.ts';
import * as field from '../entities/fields.ts';
import { setting } from './definition.ts';

const codes = setting(field.lines(readCodes, 'codes_by_rate'), '', 'city');

export const accountsSettings = {
  accounts_date_order: setting(
    field.choice(['by_country', 'day_first', 'month_first', 'year_first']),
    'by_country',
    'city',
  ),
  xero_accounts: codes,
  xero_tax_types: codes,
  quickbooks_items: codes,
  quickbooks_tax_codes: codes,
};

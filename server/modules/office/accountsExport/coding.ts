import type { AccountsFormat, RateCodes } from '../../../../domain/billing/accountsExports.ts';
import { codeFor } from '../../../../domain/billing/codesByRate.ts';
import type { TaxRate } from '../../../../domain/billing/tax.ts';
import { keyOfRate, rateOf } from '../../../../domain/billing/tax.ts';
import { groupBy } from '../../../../domain/collections/lists.ts';
import type { City } from '../../../../domain/entities/city.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { Coding } from '../../../db/tables/accountsExports.ts';

/** The tax codes that a new account in the UK starts with. */
const IN_THE_UK = {
  xero: `20 = 20% (VAT on Income)
    5 = 5% (VAT on Income)
    0 = Zero Rated Income
    exempt = Exempt Income
    reverse_charge = Zero Rated EC Services`,
  quickbooks: `20 = 20.0% S
    5 = 5.0% R
    0 = 0.0% Z
    exempt = Exempt
    reverse_charge = 0.0% ECS`,
};

/** Zero-rated sales go on a VAT return, which a firm with no tax number and no rate does not make. */
function usualInTheUk(format: AccountsFormat, rate: TaxRate, settings: Settings): string | undefined {
  const isUnregistered = !settings.firm_tax_id && !settings.tax_percent;
  const isUntaxed = rate.tax_treatment === 'standard' && rate.tax_percent === 0;
  return isUnregistered && isUntaxed ? 'No VAT' : codeFor(IN_THE_UK[format], rate);
}

function codesOf(format: AccountsFormat, rate: TaxRate, settings: Settings, country: string): RateCodes {
  const { tax_percent } = rate;
  const usual = country === 'GB' ? usualInTheUk(format, rate, settings) : undefined;
  const codes =
    format === 'xero'
      ? {
          account: codeFor(settings.xero_accounts, rate) ?? '200',
          tax_code:
            codeFor(settings.xero_tax_types, rate) ?? usual ?? (tax_percent ? 'Tax on Sales' : 'Tax Exempt'),
        }
      : {
          account: codeFor(settings.quickbooks_items, rate) ?? 'Services',
          tax_code:
            codeFor(settings.quickbooks_tax_codes, rate) ??
            usual ??
            (tax_percent ? `${tax_percent}%` : 'Exempt'),
        };
  return { ...rateOf(rate), ...codes };
}

export function codingOf(
  format: AccountsFormat,
  rates: readonly TaxRate[],
  settings: Settings,
  { country }: City,
): Coding {
  const { accounts_date_order: order, language } = settings;
  const codes = [...groupBy(rates, keyOfRate).values()].map(([rate]) =>
    codesOf(format, rate, settings, country),
  );
  return {
    dateOrder: order !== 'by_country' ? order : country === 'US' ? 'month_first' : 'day_first',
    language,
    codes: codes.sort((a, b) => b.tax_percent - a.tax_percent),
  };
}

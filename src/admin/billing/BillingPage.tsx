import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { mayI } from '../../../dataProviders/authProvider.ts';
import type { BillingTab } from '../../../resources/billing/BillingFrame.tsx';
import { BillingFrame } from '../../../resources/billing/BillingFrame.tsx';
import { CompanyAccount, useAccount } from '../../../resources/billing/CompanyAccount.tsx';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { Page } from '../../../resources/common/layout/Page.tsx';
import { useUrlState } from '../../../resources/common/layout/useUrlState.ts';
import { NamePicker, useAllNamed } from '../../../resources/reports/inputs.tsx';
import { AgedDebt } from './AgedDebt.tsx';
import { AccountsTab } from './accounts/AccountsTab.tsx';
import { BankFileTab } from './bank/BankFileTab.tsx';
import { MonthEnd } from './monthEnd/MonthEnd.tsx';
import { PartyStatements } from './PartyStatements.tsx';

const CONTENTS = {
  run: <MonthEnd />,
  company: <PartyStatements key="company" party="company" />,
  driver: <PartyStatements key="driver" party="driver" />,
  debt: <AgedDebt />,
  accounts: <AccountsTab />,
  bank: <BankFileTab />,
} satisfies Partial<Record<BillingTab, ReactElement>>;

/** A merchant's staff see their own company's account. */
function MerchantBilling(): ReactElement {
  const translate = useTranslate();
  const [address, change] = useUrlState();
  const companies = useAllNamed('companies', {});
  const id = Number(address.id) || companies[0]?.id;
  const query = useAccount(id, address.currency);
  const picker = companies.length > 1 && (
    <NamePicker
      label="fields.company_id"
      options={companies}
      value={id}
      onChange={(chosen) => change({ id: chosen, page: undefined, currency: undefined })}
    />
  );
  return (
    <Page title={translate('menu.billing')} actions={picker}>
      {id ? (
        <Loaded query={query}>{(account) => <CompanyAccount account={account} />}</Loaded>
      ) : (
        <EmptyState text={translate('statements.none')} />
      )}
    </Page>
  );
}

export default function BillingPage(): ReactElement {
  const [{ tab = '' }] = useUrlState();
  if (!mayI('statements', 'issue')) return <MerchantBilling />;
  const open = Object.hasOwn(CONTENTS, tab) ? (tab as keyof typeof CONTENTS) : 'run';
  return <BillingFrame open={open}>{CONTENTS[open]}</BillingFrame>;
}
